#include "editor/widgets/chip_list.h"

#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/flow_layout.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWidgetAction>

namespace statewick {
namespace {

void showMatches(QListWidget& list, const ChipList::Chips& offers, const QString& wanted) {
    constexpr int mostShown = 500;
    list.clear();
    for (const ChipList::Chip& chip : offers) {
        if (list.count() < mostShown && chip.text.contains(wanted, Qt::CaseInsensitive)) {
            (new QListWidgetItem(chip.text, &list))->setData(Qt::UserRole, chip.value);
        }
    }
    list.setCurrentRow(0);
}

} // namespace

ChipList::ChipList(const QString& name, std::function<Chips()> offers) : m_offers(std::move(offers)) {
    setAccessibleName(name);
    new FlowLayout(this);
}

void ChipList::setChips(const Chips& chips, const QString& whenEmpty) {
    if (std::exchange(m_shown, std::pair(chips, whenEmpty)) == m_shown) {
        return;
    }
    while (const QLayoutItem* item = layout()->takeAt(0)) {
        // The chip may be the one whose click is being handled.
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    const auto addChip = [this](const QString& text, const QString& iconName, const QString& name) {
        QToolButton* chip = iconButton(iconName, name);
        chip->setProperty("chip", iconName == "close");
        chip->setText(withoutMnemonics(text));
        chip->setIconSize({12, 12});
        chip->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        layout()->addWidget(chip);
        return chip;
    };
    for (int position = 0; position < chips.size(); ++position) {
        QToolButton* chip = addChip(chips[position].text, "close", tr("Remove %1").arg(chips[position].text));
        connect(chip, &QToolButton::clicked, this, [this, position] { emit removed(position); });
    }
    if (m_offers) {
        QToolButton* add =
            addChip(chips.isEmpty() ? whenEmpty : QString(), "add", tr("Add to %1").arg(accessibleName()));
        connect(add, &QToolButton::clicked, this, [this, add] { offer(*add); });
    }
}

void ChipList::offer(QWidget& beside) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Search"));
    auto* list = new QListWidget;
    list->setFixedSize(240, 220);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideLeft);
    list->setFocusPolicy(Qt::NoFocus);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(2, 2, 2, 2);
    column->addWidget(search);
    column->addWidget(list);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(content);
    menu->addAction(action);

    const auto filter = [list, offers = m_offers()](const QString& wanted) {
        showMatches(*list, offers, wanted);
    };
    const auto pick = [this, menu, list] {
        if (const QListWidgetItem* item = list->currentItem()) {
            menu->close();
            emit added(item->data(Qt::UserRole).toString());
        }
    };
    filter({});
    connect(search, &QLineEdit::textChanged, list, filter);
    connect(search, &QLineEdit::returnPressed, this, pick);
    connect(list, &QListWidget::itemClicked, this, pick);
    for (const auto& [key, change] : {std::pair(Qt::Key_Down, 1), {Qt::Key_Up, -1}}) {
        const auto move = [list, change = change] {
            list->setCurrentRow(std::max(0, std::min(list->currentRow() + change, list->count() - 1)));
        };
        connect(new QShortcut(key, search), &QShortcut::activated, list, move);
    }
    menu->popup(beside.mapToGlobal(beside.rect().bottomLeft()));
    search->setFocus();
}

} // namespace statewick
