#include "core/drawing/box_list.h"

#include <span>

namespace statewick::inline drawings {
namespace {

constexpr std::size_t runLength = 32;

std::span<const Rect> runOf(const std::vector<Rect>& boxes, std::size_t run) {
    const std::size_t first = run * runLength;
    return std::span(boxes).subspan(first, std::min(runLength, boxes.size() - first));
}

} // namespace

BoxList::BoxList(std::vector<Rect> boxes)
    : m_boxes(std::move(boxes)), m_runBounds((m_boxes.size() + runLength - 1) / runLength) {
    for (std::size_t run = 0; run < m_runBounds.size(); ++run) {
        measureRun(run);
    }
}

void BoxList::measureRun(std::size_t run) {
    m_runBounds[run] = boundsOf(runOf(m_boxes, run));
}

void BoxList::set(int number, const Rect& box) {
    m_boxes[number] = box;
    measureRun(number / runLength);
}

std::vector<int> BoxList::overlapping(const Rect& area) const {
    std::vector<int> found;
    for (std::size_t run = 0; run < m_runBounds.size(); ++run) {
        if (!m_runBounds[run].overlaps(area)) {
            continue;
        }
        int number = static_cast<int>(run * runLength);
        for (const Rect& box : runOf(m_boxes, run)) {
            if (box.overlaps(area)) {
                found.push_back(number);
            }
            ++number;
        }
    }
    return found;
}

} // namespace statewick::inline drawings
