#include "editor/gestures/marquee_gesture.h"

#include "editor/canvas/painting.h"

namespace statewick {

MarqueeGesture::MarqueeGesture(Workbench& bench, const Pointer& start) : m_bench(bench), m_start(start) {}

void MarqueeGesture::update(const Pointer& pointer) {
    const Rect area = Rect::between(toPoint(m_start.inScene), toPoint(pointer.inScene));
    const bool adds = m_start.modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
    m_caught = adds ? m_bench.document.selection() : std::vector<Element>();
    std::unordered_set<Id> ids = adds ? m_bench.selectedIds() : std::unordered_set<Id>();
    for (const StateShape& state : m_bench.drawing().states) {
        const bool isCaught = state.isContainer ? area.contains(state.box) : area.overlaps(state.box);
        if (isCaught && !state.id.empty() && ids.insert(state.id).second) {
            m_caught.push_back(Element::state(state.id));
        }
    }
    for (const TransitionShape& transition : m_bench.drawing().transitions) {
        if (!transition.isRows && area.overlaps(transition.labelArea()) && ids.insert(transition.id).second) {
            m_caught.push_back(Element::transition(transition.id));
        }
    }
    m_bench.scene.setSketch({.marquee = toQt(area)});
    m_bench.scene.emphasise(&Emphasis::selected, std::move(ids));
}

void MarqueeGesture::commit() {
    m_bench.document.select(m_caught);
}

void MarqueeGesture::cancel() {
    m_bench.scene.emphasise(&Emphasis::selected, m_bench.selectedIds());
}

} // namespace statewick
