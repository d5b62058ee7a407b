#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

#include <algorithm>

namespace statewick {

/// Gives a row the height that its message needs at the column's width.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int padding = 16;
        constexpr int heightForButtons = 28;
        const QRect room(0, 0, std::max(m_view.columnWidth(index.column()) - padding, padding), 0);
        const int textHeight =
            option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {room.width(), std::max(textHeight + padding / 2, heightForButtons)};
    }

private:
    const QTreeView& m_view;
};

} // namespace statewick
