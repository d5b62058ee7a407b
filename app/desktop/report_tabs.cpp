#include "app/desktop/report_tabs.h"

#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QCursor>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace statewick {
namespace {

constexpr int reportTabPadding = 10;
constexpr int reportMarkSize = 16;
constexpr int reportMarkRoom = reportMarkSize + 5;

} // namespace

ReportTabs::ReportTabs() {
    setAccessibleName(tr("Reports"));
    setExpanding(false);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    connect(this, &QTabBar::currentChanged, this, &ReportTabs::chosen);
}

void ReportTabs::addReport(const QString& title, bool getsMarks) {
    m_roomyTitles.push_back(getsMarks ? title + " (0)" : QString());
    addTab(title);
}

void ReportTabs::showOpen(std::optional<int> tab) {
    const QSignalBlocker notAChoice(this);
    m_open = tab;
    setCurrentIndex(tab.value_or(currentIndex()));
    update();
}

QSize ReportTabs::tabSizeHint(int tab) const {
    const QString& roomy = m_roomyTitles[tab];
    // A longer count runs into the padding.
    const int content = roomy.isEmpty() ? fontMetrics().horizontalAdvance(tabText(tab))
                                        : reportMarkRoom + fontMetrics().horizontalAdvance(roomy) + 6;
    return {content + 2 * reportTabPadding, fontMetrics().height() + 12};
}

QSize ReportTabs::minimumTabSizeHint(int tab) const {
    return {reportMarkRoom, tabSizeHint(tab).height()};
}

void ReportTabs::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int pointedAt = underMouse() ? tabAt(mapFromGlobal(QCursor::pos())) : -1;
    for (int tab = 0; tab < count(); ++tab) {
        if (!isTabVisible(tab)) {
            continue;
        }
        const QRect box = tabRect(tab);
        if (tab == m_open || tab == pointedAt) {
            painter.fillRect(box, tab == m_open ? theme().accentWash : theme().hover);
        }
        if (tab == m_open) {
            painter.fillRect(QRect(box.topLeft(), QSize(box.width(), 2)), theme().accent);
        }
        if (hasFocus() && tab == currentIndex()) {
            painter.setPen(theme().accent);
            painter.drawRect(box.adjusted(0, 0, -1, -1));
        }
        const int markRoom = tabIcon(tab).isNull() ? 0 : reportMarkRoom;
        const int spare = box.width() - markRoom - fontMetrics().horizontalAdvance(tabText(tab));
        const QRect content = box.adjusted(std::max(spare / 2, 2), 0, 0, 0);
        tabIcon(tab).paint(&painter, QRect(content.topLeft(), QSize(reportMarkSize, box.height())));
        const QRect words = content.adjusted(markRoom, 0, 0, 0);
        painter.setPen(tab == m_open || tab == pointedAt ? theme().text : theme().mutedText);
        painter.drawText(words, Qt::AlignVCenter,
                         fontMetrics().elidedText(tabText(tab), Qt::ElideRight, words.width()));
    }
}

void ReportTabs::mousePressEvent(QMouseEvent* event) {
    if (const int tab = tabAt(event->pos()); tab >= 0 && event->button() == Qt::LeftButton) {
        emit chosen(tab);
    }
}

void ReportTabs::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) {
        emit chosen(currentIndex());
    } else {
        QTabBar::keyPressEvent(event);
    }
}

void ReportTabs::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

bool ReportTabs::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QTabBar::event(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const int tab = tabAt(help.pos());
    const QString pattern = tab == m_open ? tr("%1: click to fold it away") : tr("%1: click to open it");
    QToolTip::showText(help.globalPos(), tab < 0 ? QString() : plainToolTip(pattern.arg(tabText(tab))), this,
                       tabRect(tab));
    return true;
}

} // namespace statewick
