#include "editor/widgets/one_line_delegate.h"

#include "editor/theme/theme.h"

#include <QPainter>
#include <QStyle>
#include <QWidget>

namespace statewick {

void OneLineDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QString text = std::exchange(cell.text, {});
    const QStyle& style = *cell.widget->style();
    style.drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);

    const int margin = style.pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
    const QRect room =
        style.subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).adjusted(margin, 0, -margin, 0);
    if (text.isEmpty() || room.width() <= 0) {
        return;
    }
    const QStaticText& line = shaped(text, cell.font, room.width());
    painter->save();
    painter->setFont(cell.font);
    painter->setPen(cell.state.testFlag(QStyle::State_Selected) ? theme().text : cell.palette.text().color());
    painter->drawStaticText(
        QStyle::alignedRect(cell.direction, cell.displayAlignment, line.size().toSize(), room).topLeft(),
        line);
    painter->restore();
}

const QStaticText& OneLineDelegate::shaped(const QString& text, const QFont& font, int width) const {
    // No cell is wide enough for more.
    constexpr int longestText = 2000;
    QString start = text.left(longestText);
    const QString key = QString("%1 %2 ").arg(width).arg(qHash(font)) + start;
    if (!m_shaped.contains(key)) {
        start.replace(QChar::LineSeparator, ' ');
        auto* line = new QStaticText(QFontMetrics(font).elidedText(start, Qt::ElideRight, width));
        line->setTextFormat(Qt::PlainText);
        line->prepare({}, font);
        m_shaped.insert(key, line);
    }
    return *m_shaped.object(key);
}

} // namespace statewick
