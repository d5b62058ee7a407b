#include "editor/widgets/quick_pick.h"

#include "editor/theme/theme.h"
#include "editor/widgets/word_search.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QTimer>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <QWidgetAction>

#include <algorithm>

namespace statewick {
namespace {

/// Entries whose own text has every typed word come before those that have some only in their detail.
/// Last come those that cannot be picked now.
void showMatches(QTreeWidget& list, const std::vector<QuickPick::Entry>& entries, const QString& typed) {
    constexpr int mostShown = 200;
    const auto hasAll = [words = wordsOf(typed)](const QString& text) { return hasAllWords(text, words); };
    list.clear();
    for (const auto& [wantsEnabled, wantsOwnText] : {std::pair(true, true), {true, false}, {false, true}}) {
        for (int index = 0; std::cmp_less(index, entries.size()) && list.topLevelItemCount() < mostShown;
             ++index) {
            const QuickPick::Entry& entry = entries[index];
            if (entry.isEnabled == wantsEnabled && hasAll(entry.text) == wantsOwnText &&
                hasAll(entry.text + ' ' + entry.detail)) {
                auto* item = new QTreeWidgetItem(&list, {entry.text, entry.detail});
                item->setData(0, Qt::UserRole, index);
                item->setDisabled(!entry.isEnabled);
                item->setForeground(1, theme().mutedText);
            }
        }
    }
    list.setCurrentItem(list.topLevelItem(0));
    if (list.topLevelItemCount() == 0) {
        auto* notice = new QTreeWidgetItem(&list, {QObject::tr("Nothing matches")});
        notice->setFlags(Qt::NoItemFlags);
    }
}

QTreeWidget* newPickList(const QuickPick& pick) {
    auto* list = new QTreeWidget;
    const bool hasDetails =
        std::ranges::any_of(pick.entries, [](const auto& entry) { return !entry.detail.isEmpty(); });
    list->setAccessibleName(pick.prompt);
    list->setColumnCount(hasDetails ? 2 : 1);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    // A detail of one word needs no half of the room.
    if (hasDetails &&
        std::ranges::none_of(pick.entries, [](const auto& entry) { return entry.detail.size() > 12; })) {
        list->header()->setStretchLastSection(false);
        list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    }
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setFixedSize(pick.size);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setFocusPolicy(Qt::NoFocus);
    return list;
}

} // namespace

void showQuickPick(QWidget& owner, QPoint globalCorner, QuickPick pick) {
    auto* menu = new QMenu(&owner);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto* search = new QLineEdit;
    search->setPlaceholderText(pick.prompt);
    search->setAccessibleName(pick.prompt);
    QTreeWidget* list = newPickList(pick);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(2, 2, 2, 2);
    column->addWidget(search);
    column->addWidget(list);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(content);
    menu->addAction(action);

    const auto entries = std::make_shared<std::vector<QuickPick::Entry>>(std::move(pick.entries));
    const auto choose = [&owner, menu, list, entries] {
        if (const QTreeWidgetItem* item = list->currentItem(); item && !item->isDisabled()) {
            menu->close();
            // Once the popup has gone and the focus is back, since an entry may open a dialog or a field.
            QTimer::singleShot(0, &owner, (*entries)[item->data(0, Qt::UserRole).toInt()].pick);
        }
    };
    showMatches(*list, *entries, {});
    QObject::connect(search, &QLineEdit::textChanged, list,
                     [list, entries](const QString& typed) { showMatches(*list, *entries, typed); });
    QObject::connect(search, &QLineEdit::returnPressed, menu, choose);
    QObject::connect(list, &QTreeWidget::itemClicked, menu, choose);
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up}) {
        QObject::connect(new QShortcut(key, search), &QShortcut::activated, list, [list, key] {
            if (QTreeWidgetItem* next =
                    list->topLevelItem(list->currentIndex().row() + (key == Qt::Key_Down ? 1 : -1))) {
                list->setCurrentItem(next);
            }
        });
    }
    menu->popup(globalCorner);
    search->setFocus();
}

} // namespace statewick
