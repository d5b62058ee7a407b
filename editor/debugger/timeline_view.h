#pragma once

#include "core/debug/timeline.h"
#include "editor/debugger/simulator.h"

#include <QAbstractScrollArea>

namespace statewick {

/// Active states as bars, and numeric variables as lines. Dragging across it rewinds the machine.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(Simulator& simulator);

    /// Above 1 it shows fewer rows.
    void zoomBy(double factor);
    const Timeline& timeline() const { return m_timeline; }
    /// The x in the viewport of a place on the timeline, which runs from 0 to 1.
    int xOf(double place) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int right, int down) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();
    void layOut();
    QRect plotArea() const;

    Simulator& m_simulator;
    Timeline m_timeline;
    int m_rowsShown = 60;
    bool m_isFollowing = false;
};

} // namespace statewick
