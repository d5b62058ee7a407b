#include "editor/assist/assist_popup.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTreeWidget>

#include <algorithm>

namespace statewick {
namespace {

enum AssistColumn { TextColumn, DetailColumn, KeyColumn, AssistColumnCount };

constexpr int assistPadding = 4;

} // namespace

AssistPopup::AssistPopup(QWidget& field)
    : QFrame(field.window()), m_field(field), m_notice(new QWidget), m_mark(new QLabel),
      m_message(plainLabel({})), m_list(new QTreeWidget) {
    hide();
    setFont(interfaceFont());
    // A click gives the focus to the nearest widget that takes it, which must be the field.
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(&field);
    m_list->setAccessibleName(tr("Suggestions"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnCount(AssistColumnCount);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setMinimumSectionSize(0);
    m_list->header()->setSectionResizeMode(DetailColumn, QHeaderView::Stretch);
    connect(m_list, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item) { pick(m_list->indexOfTopLevelItem(item)); });

    auto* line = new QHBoxLayout(m_notice);
    line->setContentsMargins(3, 3, 3, 3);
    line->addWidget(m_mark, 0, Qt::AlignTop);
    line->addWidget(m_message, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(assistPadding, assistPadding, assistPadding, assistPadding);
    column->setSpacing(2);
    column->addWidget(m_notice);
    column->addWidget(m_list);
    for (QWidget* widget = &field; widget; widget = widget->parentWidget()) {
        widget->installEventFilter(this);
    }
}

void AssistPopup::present(Content content) {
    m_rows = std::move(content.rows);
    m_mark->setPixmap(content.mark.pixmap(QSize(15, 15), devicePixelRatio()));
    m_message->setText(content.message);
    m_notice->setVisible(!content.message.isEmpty());
    listRows();
    // A bare message must not swallow a click that is meant for what lies beneath.
    setAttribute(Qt::WA_TransparentForMouseEvents, m_rows.empty());
    const bool hasContent = !m_rows.empty() || !content.message.isEmpty();
    if (hasContent) {
        // One at a time, or two for the same field would lie on each other.
        for (AssistPopup* other : parentWidget()->findChildren<AssistPopup*>(Qt::FindDirectChildrenOnly)) {
            if (other != this) {
                other->hide();
            }
        }
        place();
        raise();
    }
    setVisible(hasContent);
}

void AssistPopup::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().cardBorder);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme().controlRadius,
                            theme().controlRadius);
}

void AssistPopup::listRows() {
    constexpr int mostRows = 8;
    m_list->clear();
    for (const Row& row : m_rows) {
        auto* item = new QTreeWidgetItem(m_list, {row.text, row.detail, row.key});
        item->setIcon(TextColumn, row.icon);
        item->setForeground(DetailColumn, theme().mutedText);
        item->setForeground(KeyColumn, theme().accent);
        item->setTextAlignment(KeyColumn, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setVisible(!m_rows.empty());
    m_list->ensurePolished();
    m_list->setVerticalScrollBarPolicy(rowCount() > mostRows ? Qt::ScrollBarAlwaysOn
                                                             : Qt::ScrollBarAlwaysOff);
    m_list->setFixedHeight(std::max(m_list->sizeHintForRow(0), 0) * std::min(rowCount(), mostRows));
}

void AssistPopup::place() {
    constexpr int widest = 520;
    constexpr int widestText = 260;
    constexpr int messageWidth = 340;
    constexpr int gap = 3;
    const auto widthOf = [this](QString Row::*part, int padding) {
        int width = 0;
        for (const Row& row : m_rows) {
            width = std::max(
                width, (row.*part).isEmpty() ? 0 : fontMetrics().horizontalAdvance(row.*part) + padding);
        }
        return width;
    };
    m_list->setColumnWidth(TextColumn, std::min(widthOf(&Row::text, 42), widestText));
    m_list->setColumnWidth(KeyColumn, widthOf(&Row::key, 14));
    const int listWidth =
        m_list->columnWidth(TextColumn) + widthOf(&Row::detail, 30) + m_list->columnWidth(KeyColumn);
    const int noticeWidth = std::min(fontMetrics().horizontalAdvance(m_message->text()) + 40, messageWidth);
    const QRect room = parentWidget()->rect().adjusted(gap, gap, -gap, -gap);
    const int width = std::min({std::max(listWidth, noticeWidth) + 2 * assistPadding, widest, room.width()});
    layout()->invalidate();
    const int height = layout()->hasHeightForWidth() ? layout()->totalHeightForWidth(width)
                                                     : layout()->totalSizeHint().height();

    const QRect field(m_field.mapTo(parentWidget(), QPoint()), m_field.size());
    const bool fitsBelow =
        field.bottom() + gap + height <= room.bottom() || field.top() - gap - height < room.top();
    setGeometry(std::max(room.left(), std::min(field.left(), room.right() - width)),
                fitsBelow ? field.bottom() + gap : field.top() - gap - height, width, height);
}

int AssistPopup::chosenRow() const {
    return m_list->indexOfTopLevelItem(m_list->selectedItems().value(0));
}

void AssistPopup::choose(int row) {
    m_list->clearSelection();
    m_list->setCurrentItem(m_list->topLevelItem(row));
}

void AssistPopup::pick(int row) {
    if (row >= 0 && row < rowCount()) {
        // Picking lists other rows.
        const std::function<void()> chosen = m_rows[row].pick;
        chosen();
    }
}

bool AssistPopup::eventFilter(QObject* watched, QEvent* event) {
    if (isVisible() && (event->type() == QEvent::Move || event->type() == QEvent::Resize)) {
        place();
    }
    return QFrame::eventFilter(watched, event);
}

} // namespace statewick
