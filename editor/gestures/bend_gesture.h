#pragma once

#include "core/drawing/edits/route_edits.h"
#include "editor/gestures/gesture.h"
#include "editor/gestures/grips.h"

#include <QCoreApplication>

namespace statewick {

/// Makes one line of a transition pass through the pointer.
class BendGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(BendGesture)

public:
    /// Adds a bend.
    BendGesture(Workbench& bench, const BendInsertion& pull);
    /// Moves one.
    BendGesture(Workbench& bench, const Grip& grip);

    static void remove(Workbench& bench, const Grip& grip);

    Qt::CursorShape cursor() const override { return Qt::SizeAllCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override { m_bench.endPreview(); }

private:
    Chart bentChart() const;
    std::vector<Rect> neighbours() const;

    Workbench& m_bench;
    TransitionEnd m_line;
    std::vector<Point> m_bends;
    int m_dragged;
};

} // namespace statewick
