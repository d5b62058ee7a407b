#include "editor/widgets/chip_list.h"

#include "editor/widgets/controls.h"
#include "editor/widgets/flow_layout.h"
#include "editor/widgets/quick_pick.h"

#include <QToolButton>

namespace statewick {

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
    QuickPick pick{tr("Search"), {}};
    for (const Chip& chip : m_offers()) {
        pick.entries.push_back({chip.text, {}, [this, chip] { emit added(chip.value); }});
    }
    showQuickPick(*this, beside.mapToGlobal(beside.rect().bottomLeft()), std::move(pick));
}

} // namespace statewick
