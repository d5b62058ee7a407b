#include "editor/gestures/bend_gesture.h"

#include "editor/gestures/snapping.h"
#include "editor/painting/painting.h"

namespace statewick {

BendGesture::BendGesture(Workbench& bench, const BendInsertion& pull)
    : m_bench(bench), m_line(pull.end), m_bends(lineTo(bench.index(), bench.drawing(), m_line)->bends),
      m_dragged(pull.bendsBefore) {
    m_bends.emplace(m_bends.begin() + m_dragged);
}

BendGesture::BendGesture(Workbench& bench, const Grip& grip)
    : m_bench(bench), m_line(grip.line), m_bends(lineTo(bench.index(), bench.drawing(), m_line)->bends),
      m_dragged(grip.bend) {}

void BendGesture::remove(Workbench& bench, const Grip& grip) {
    BendGesture removal(bench, grip);
    removal.m_bends.erase(removal.m_bends.begin() + grip.bend);
    bench.document.apply(tr("Remove bend"), removal.bentChart());
}

Chart BendGesture::bentChart() const {
    Chart chart = m_bench.document.chart();
    setBends(chart.layout, m_bench.index(), m_bench.drawing(), m_line, m_bends);
    return chart;
}

/// The points before and after the dragged one. In line with either, the line needs one turn less.
std::vector<Rect> BendGesture::neighbours() const {
    const Point before =
        m_dragged > 0 ? m_bends[m_dragged - 1] : toPoint(m_bench.scene.boxOf(m_line.transition).center());
    const Point after = m_dragged + 1 < std::ssize(m_bends)
                            ? m_bends[m_dragged + 1]
                            : toPoint(m_bench.scene.boxOf(m_line.state).center());
    return {Rect::at(before, {}), Rect::at(after, {})};
}

void BendGesture::update(const Pointer& pointer) {
    const Point at = toPoint(pointer.inScene);
    const Snap snap = pointer.isFree() ? Snap() : snapToNeighbours(m_bench, Rect::at(at, {}), neighbours());
    m_bends[m_dragged] = at + snap.shift;
    m_bench.preview(bentChart().layout, {m_line.transition});
    m_bench.scene.setSketch({.guides = snap.guides,
                             .grips = {{toQt(m_bends[m_dragged]), GripMark::Look::Dot}},
                             .pixel = m_bench.camera.pixel()});
}

void BendGesture::commit() {
    m_bench.endPreview();
    m_bench.document.apply(tr("Bend line"), bentChart());
}

} // namespace statewick
