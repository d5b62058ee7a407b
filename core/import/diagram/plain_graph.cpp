// What the shapes of a flowchart or of a dot graph mean.
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/diagram/diagram.h"
#include "core/import/diagram/label_reader.h"

namespace statewick::importing {
namespace {

/// A dot that nothing leads to is where to start, and one that leads nowhere is an end.
void settleDots(Diagram& diagram) {
    std::vector<bool> isEntered(diagram.boxes.size());
    std::vector<bool> isLeft(diagram.boxes.size());
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        if (arrow.to != noSuchState) {
            isEntered[arrow.to] = true;
            isLeft[arrow.from] = true;
        }
    }
    for (StateNumber number = topState + 1; number < diagram.machine.stateCount(); ++number) {
        ForeignState& state = diagram.machine.states[number];
        if (diagram.boxes[number].role != Diagram::Role::Dot || !diagram.boxes[number].areas.empty()) {
            continue;
        }
        diagram.boxes[number].role = Diagram::Role::Plain;
        state.scaffold = isEntered[number] ? state.scaffold : ForeignState::Scaffold::Start;
        state.kind = !isEntered[number] ? StateKind::Ordinary
                     : isLeft[number]   ? StateKind::Choice
                                        : StateKind::Final;
    }
    for (Diagram::Arrow& arrow : diagram.arrows) {
        if (arrow.to != noSuchState &&
            diagram.machine.states[arrow.from].scaffold == ForeignState::Scaffold::Start) {
            arrow.area = diagram.boxes[arrow.from].area;
            arrow.from = Diagram::startOrEnd;
        }
    }
}

/// In a plain graph a shape is only a hint. A double circle with a way out is no end, and a diamond whose
/// ways have the names of events waits for them.
void settleKinds(Diagram& diagram) {
    std::vector<int> bareWays(diagram.boxes.size());
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        if (arrow.from <= topState || arrow.to == noSuchState) {
            continue;
        }
        ForeignState& source = diagram.machine.states[arrow.from];
        if (source.kind == StateKind::Final) {
            source.kind = StateKind::Ordinary;
            diagram.machine.lose(
                {arrow.from}, source.offset,
                phrase("{} is drawn as an end but has a way out, so it is an ordinary state; ask "
                       "whether it is active",
                       quote(source.name)));
        } else if (source.kind == StateKind::Choice) {
            const std::string trigger = lowerCaseAscii(readArrowLabel(arrow.label, 0).trigger);
            const bool isAnswer = trigger.empty() || meansElse(trigger) || isComparison(trigger) ||
                                  answerIn(trigger).has_value();
            if (!isAnswer || (arrow.label.empty() && ++bareWays[arrow.from] > 1)) {
                source.kind = StateKind::Ordinary;
            }
        }
    }
}

} // namespace

void settleShapes(Diagram& diagram) {
    settleDots(diagram);
    settleKinds(diagram);
}

std::string lineWithNoHead() {
    return phrase(
        "this line has no arrowhead, so it leads the way that it is written; turn it round if need be");
}

} // namespace statewick::importing
