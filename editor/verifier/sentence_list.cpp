#include "editor/verifier/sentence_list.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/wrapping_delegate.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QToolButton>

namespace statewick {
namespace {

/// What follows the first line is a detail, and is muted.
class SentenceDelegate : public WrappingDelegate {
public:
    using WrappingDelegate::WrappingDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int margin = 6;
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        cell.text.clear();
        cell.widget->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
        const QString text = index.data().toString();
        const QString first = text.section('\n', 0, 0);
        QRect room = cell.rect.adjusted(margin, 0, -margin, 0);
        room.setTop(room.top() +
                    (room.height() - cell.fontMetrics.boundingRect(room, Qt::TextWordWrap, text).height()) /
                        2);
        QRect used;
        painter->save();
        painter->setFont(cell.font);
        painter->setPen(cell.palette.color(QPalette::Text));
        painter->drawText(room, Qt::TextWordWrap, first, &used);
        room.setTop(used.bottom() + 1);
        painter->setPen(theme().mutedText);
        painter->drawText(room, Qt::TextWordWrap, text.mid(first.size() + 1));
        painter->restore();
    }
};

} // namespace

SentenceList::SentenceList(const QString& name) {
    setAccessibleName(name);
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegateForColumn(SentenceColumn, new SentenceDelegate(*this));
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(SentenceColumn, QHeaderView::Stretch);
    connect(header(), &QHeaderView::sectionResized, this, &QTreeView::doItemsLayout);
}

QTreeWidgetItem* SentenceList::addRow(const QIcon& mark, const QString& title, const QString& sentence) {
    auto* row = new QTreeWidgetItem(this, {title, sentence});
    row->setIcon(TitleColumn, mark);
    row->setForeground(TitleColumn, theme().mutedText);
    return row;
}

void SentenceList::setButtons(QTreeWidgetItem* row, const QList<QToolButton*>& buttons, QWidget* below) {
    auto* holder = new QWidget;
    auto* lines = new QVBoxLayout(holder);
    lines->setContentsMargins(4, 3, 8, 3);
    lines->setSpacing(3);
    lines->setAlignment(Qt::AlignVCenter);
    auto* line = new QHBoxLayout;
    lines->addLayout(line);
    line->setSpacing(4);
    for (QToolButton* button : buttons) {
        line->addWidget(button);
    }
    line->addStretch();
    if (below) {
        lines->addWidget(below);
    }
    setItemWidget(row, ButtonColumn, holder);
}

void SentenceList::finishRows(qsizetype leftOut) {
    constexpr int padding = 16;
    if (leftOut > 0) {
        addRow({}, {}, tr("… and %1 more").arg(leftOut));
    }
    int buttonsWidth = 0;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        const QWidget* buttons = itemWidget(topLevelItem(row), ButtonColumn);
        buttonsWidth = std::max(buttonsWidth, buttons ? buttons->sizeHint().width() : 0);
    }
    setColumnWidth(ButtonColumn, buttonsWidth);
    header()->setResizeContentsPrecision(-1);
    setColumnWidth(TitleColumn, sizeHintForColumn(TitleColumn) + padding);
    doItemsLayout();
}

QToolButton* chipButton(const QString& iconName, const QString& text, const QString& explanation) {
    QToolButton* button = iconButton(iconName, text);
    button->setText(text);
    button->setToolTip(plainToolTip(explanation));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({13, 13});
    button->setProperty("chip", true);
    return button;
}

} // namespace statewick
