#include "editor/panels/outline_rows.h"

#include "editor/display/element_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QTreeWidget>

#include <algorithm>

namespace statewick {
namespace {

void showState(QTreeWidgetItem& row, const State& state) {
    static_cast<ElementRow&>(row).show(toQString(state.name), icon(stateIconName(state), theme().mutedText));
}

void unfold(QTreeWidgetItem& row) {
    for (int child = 0; child < row.childCount(); ++child) {
        unfold(*row.child(child));
    }
    if (row.childCount() > 0) {
        row.setExpanded(true);
    }
}

} // namespace

void ElementRow::show(const QString& text, const QIcon& mark) {
    setText(NameColumn, text);
    setIcon(NameColumn, mark);
}

QVariant ElementRow::data(int column, int role) const {
    const bool wantsName = column == NameColumn && role == Qt::ToolTipRole;
    return wantsName ? plainToolTip(text(NameColumn)) : QTreeWidgetItem::data(column, role);
}

const Element* elementOf(const QTreeWidgetItem* item) {
    return item && item->type() == QTreeWidgetItem::UserType ? &static_cast<const ElementRow*>(item)->element
                                                             : nullptr;
}

void StateRows::follow(QTreeWidgetItem& heading, const Shared<State>& root) {
    followChildren(heading, *m_listed, *root);
    m_listed = root;
}

QTreeWidgetItem* StateRows::rowOf(const Id& state) const {
    const auto found = m_rows.find(state);
    return found == m_rows.end() ? nullptr : found->second;
}

void StateRows::followChildren(QTreeWidgetItem& parent, const State& was, const State& now) {
    if (&was == &now) {
        return;
    }
    // Rows are kept from the top and from the bottom, and whatever lies between is listed anew.
    const auto isSame = [](const Shared<State>& one, const Shared<State>& other) {
        return one->id == other->id;
    };
    const auto [oldFirst, newFirst] = std::ranges::mismatch(was.children, now.children, isSame);
    const auto [oldLast, newLast] =
        std::mismatch(was.children.rbegin(), std::make_reverse_iterator(oldFirst), now.children.rbegin(),
                      std::make_reverse_iterator(newFirst), isSame);
    const int top = static_cast<int>(oldFirst - was.children.begin());
    const int goneCount = static_cast<int>(oldLast.base() - oldFirst);
    const int addedCount = static_cast<int>(newLast.base() - newFirst);
    for (int place = top + goneCount - 1; place >= top; --place) {
        const std::unique_ptr<QTreeWidgetItem> gone(parent.takeChild(place));
        forget(*gone);
    }
    QList<QTreeWidgetItem*> added;
    std::transform(newFirst, newLast.base(), std::back_inserter(added),
                   [this](const Shared<State>& state) { return newRow(*state); });
    parent.insertChildren(top, added);
    for (QTreeWidgetItem* row : added) {
        unfold(*row);
    }
    if (addedCount > 0) {
        parent.setExpanded(true);
    }
    for (int place = 0; place < std::ssize(now.children); ++place) {
        if (place >= top && place < top + addedCount) {
            continue;
        }
        const State& before = *was.children[place < top ? place : place - addedCount + goneCount];
        const State& after = *now.children[place];
        if (&before != &after &&
            (before.name != after.name || stateIconName(before) != stateIconName(after))) {
            showState(*parent.child(place), after);
        }
        followChildren(*parent.child(place), before, after);
    }
}

QTreeWidgetItem* StateRows::newRow(const State& state) {
    auto* row = new ElementRow(Element::state(state.id));
    showState(*row, state);
    m_rows[state.id] = row;
    for (const Shared<State>& child : state.children) {
        row->addChild(newRow(*child));
    }
    return row;
}

void StateRows::forget(const QTreeWidgetItem& row) {
    // A state that has moved may have its new row already.
    if (const Id& id = elementOf(&row)->id; rowOf(id) == &row) {
        m_rows.erase(id);
    }
    for (int child = 0; child < row.childCount(); ++child) {
        forget(*row.child(child));
    }
}

} // namespace statewick
