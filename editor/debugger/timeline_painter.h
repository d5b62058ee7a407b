#pragma once

#include "core/debug/debug_session.h"
#include "core/debug/timeline.h"

#include <QRect>

class QColor;
class QPainter;

namespace statewick {

/// Paints a timeline: names at the left, times along the top, a lane for each state and variable, and the
/// cursor.
class TimelinePainter {
public:
    static constexpr int stateLaneHeight = 19;
    static constexpr int variableLaneHeight = 36;

    static QRect plotAreaOf(const QRect& whole);
    static int heightOfLanes(const Timeline& timeline);

    TimelinePainter(QPainter& painter, const QRect& whole, const Timeline& timeline,
                    const DebugSession& session);

    void paint(int scrolledBy);

private:
    double xOf(double place) const { return m_plot.left() + place * m_plot.width(); }
    const LogRow& rowShownAt(std::size_t position) const;
    void paintTimes();
    void paintName(const QRect& lane, int indent, const QString& name, const QColor& ink);
    void paintStateLane(const Timeline::StateLane& lane, const QRect& area);
    void paintVariableLane(const Timeline::VariableLane& lane, const QRect& area);
    void paintCursor();

    QPainter& m_painter;
    QRect m_whole;
    QRect m_plot;
    const Timeline& m_timeline;
    const DebugSession& m_session;
    const Definition& m_definition;
};

} // namespace statewick
