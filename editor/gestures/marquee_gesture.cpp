#include "editor/gestures/marquee_gesture.h"

#include "editor/painting/painting.h"

namespace statewick {

MarqueeGesture::MarqueeGesture(Workbench& bench, const Pointer& start)
    : m_bench(bench), m_start(start), m_shown(shownElements(bench)) {
    for (const ShownElement& shown : m_shown) {
        m_boxes.add(shown.box);
    }
}

bool MarqueeGesture::catches(const Rect& area, const ShownElement& touched) const {
    const Id& id = touched.element.id;
    if (touched.element.kind == Element::Kind::State) {
        const StateShape& state = m_bench.drawing().states[m_bench.index().indexOf(id)];
        return !state.isContainer || state.isCollapsed || area.contains(state.box);
    }
    return touched.element.kind == Element::Kind::Note ||
           !m_bench.drawing().transitions[m_bench.index().positionOf(id)].isRows;
}

void MarqueeGesture::update(const Pointer& pointer) {
    const Rect area = Rect::between(toPoint(m_start.inScene), toPoint(pointer.inScene));
    const bool adds = m_start.modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
    m_caught = adds ? m_bench.document.selection() : std::vector<Element>();
    std::unordered_set<Id> ids = adds ? m_bench.selectedIds() : std::unordered_set<Id>();
    for (const int number : m_boxes.overlapping(area)) {
        if (const ShownElement& touched = m_shown[number];
            catches(area, touched) && ids.insert(touched.element.id).second) {
            m_caught.push_back(touched.element);
        }
    }
    m_bench.scene.setSketch({.marquee = toQt(area)});
    if (ids != m_bench.scene.emphasis().selected) {
        m_bench.scene.emphasise(&Emphasis::selected, std::move(ids));
    }
}

void MarqueeGesture::commit() {
    m_bench.document.select(m_caught);
}

void MarqueeGesture::cancel() {
    m_bench.scene.emphasise(&Emphasis::selected, m_bench.selectedIds());
}

} // namespace statewick
