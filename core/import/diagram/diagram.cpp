#include "core/import/diagram/diagram.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/diagram/own_diagram.h"
#include "core/import/model/any_states.h"
#include "core/import/model/mending.h"
#include "core/import/model/starts.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <set>
#include <span>

namespace statewick::importing {
namespace {

using Arrow = Diagram::Arrow;

/// Whether exactly one of the two holds, whatever the values.
bool areOpposites(const ForeignCode& first, const ForeignCode& second) {
    const auto negates = [](const ForeignCode& outer, const ForeignCode& inner) {
        return outer.kind == CodeShape::Unary && outer.name == "!" && outer.children[0].saysTheSameAs(inner);
    };
    constexpr std::pair<std::string_view, std::string_view> signs[] = {
        {"==", "!="}, {"<", ">="}, {">", "<="}};
    for (const auto& [one, other] : signs) {
        if (first.kind == CodeShape::Binary && (first.name == one || first.name == other)) {
            ForeignCode opposite = first;
            opposite.name = first.name == one ? other : one;
            return opposite.saysTheSameAs(second) || negates(second, first);
        }
    }
    return negates(first, second) || negates(second, first);
}

class DiagramInterpreter {
public:
    explicit DiagramInterpreter(Diagram& diagram) : m_diagram(diagram), m_machine(diagram.machine) {}

    void giveParents() {
        const StateNumber drawn = m_machine.stateCount();
        std::vector<std::vector<StateNumber>> members(m_diagram.areas.size());
        for (StateNumber state = topState + 1; state < drawn; ++state) {
            members[m_diagram.boxes[state].area].push_back(state);
        }
        std::vector<bool> hasOwnWays(members.size());
        for (const Arrow& arrow : m_diagram.arrows) {
            const bool joinsLeaves =
                arrow.from > topState && arrow.to > topState && m_diagram.boxes[arrow.from].areas.empty();
            hasOwnWays[arrow.area] = hasOwnWays[arrow.area] || arrow.to == Diagram::startOrEnd ||
                                     (joinsLeaves && arrow.from == arrow.to);
        }
        m_holders.resize(members.size());
        for (StateNumber owner = topState; owner < drawn; ++owner) {
            const std::vector<int>& areas = m_diagram.boxes[owner].areas;
            // Only Statewick's own comments can have said so yet.
            const bool holdsRegions = m_machine.states[owner].kind == StateKind::Parallel;
            int number = 0;
            for (const int area : areas) {
                const bool isRegionItself = holdsRegions || (members[area].size() == 1 && !hasOwnWays[area]);
                m_holders[area] = owner;
                if (areas.size() > 1 && !members[area].empty() && !isRegionItself) {
                    m_holders[area] =
                        m_diagram.addBox(phrase("Region {}", number + 1), area, m_diagram.areas[area].offset);
                    m_machine.states[m_holders[area]].parent = owner;
                }
                ++number;
                for (const StateNumber member : members[area]) {
                    m_machine.states[member].parent = m_holders[area];
                }
            }
            if (areas.size() > 1 && m_machine.states[owner].kind == StateKind::Ordinary) {
                m_machine.states[owner].kind = StateKind::Parallel;
            }
        }
    }

    void interpret() {
        useIdsWhereNamesClash();
        addEnds();
        for (const Arrow& arrow : m_diagram.arrows) {
            m_eventsToTargets.reserve(arrow.label);
        }
        resolveForksAndJoins(m_diagram);
        m_hasFinal.resize(m_machine.states.size());
        for (const ForeignState& state : m_machine.states) {
            if (state.kind == StateKind::Final) {
                m_hasFinal[state.parent] = true;
                const StateNumber above = m_machine.states[state.parent].parent;
                if (above != noSuchState && m_machine.states[above].kind == StateKind::Parallel) {
                    m_hasFinal[above] = true;
                }
            }
        }
        std::vector<std::vector<const Arrow*>> starts(m_machine.states.size());
        std::set<std::tuple<StateNumber, StateNumber, std::string_view>> seen;
        for (const Arrow& arrow : m_diagram.arrows) {
            const bool isStart = arrow.from == Diagram::startOrEnd;
            const StateNumber from = isStart ? m_holders[arrow.area] : arrow.from;
            if (from == noSuchState ||
                (arrow.to != noSuchState &&
                 !seen.insert({isStart ? -from - 1 : from, arrow.to, arrow.label}).second)) {
                continue;
            }
            if (arrow.to == noSuchState) {
                readDescription(arrow);
            } else if (isStart || isHistory(m_machine.states[from].kind)) {
                starts[from].push_back(&arrow);
            } else {
                readArrow(arrow, from);
            }
        }
        for (StateNumber state = topState; state < std::ssize(starts); ++state) {
            readStarts(state, starts[state]);
        }
        putElsesLast();
        if (!m_machine.own) {
            turnAnyStatesIntoWildcards(m_machine);
        }
        listMissingStarts(m_machine, m_diagram.isPlainGraph ? StartGuess::Likeliest : StartGuess::First);
        settleEvents(m_machine);
        for (ForeignTransition& transition : m_machine.transitions) {
            // In a picture, an arrow for `attack` is not one for `attack.heavy`.
            transition.isExact =
                !m_machine.own && transition.on.size() == 1 && !isBuiltInEvent(transition.on[0]);
        }
    }

private:
    void useIdsWhereNamesClash() {
        for (const std::vector<StateNumber>& siblings : m_machine.children()) {
            std::unordered_map<std::string, int> counts;
            for (const StateNumber state : siblings) {
                ++counts[m_machine.states[state].name];
            }
            for (const StateNumber number : siblings) {
                ForeignState& state = m_machine.states[number];
                const std::string& id = m_diagram.boxes[number].id;
                if (!id.empty() && id != state.name &&
                    (counts[state.name] > 1 ||
                     (state.name != "*" && state.name.find_first_of("/*") != std::string::npos))) {
                    appendToNote(state.note, std::exchange(state.name, id));
                }
                state.isAdded = id.empty() && isHistory(state.kind);
            }
        }
    }

    /// One final for each state that has arrows to `[*]`.
    void addEnds() {
        std::unordered_map<StateNumber, StateNumber> ends;
        for (Arrow& arrow : m_diagram.arrows) {
            if (arrow.to != Diagram::startOrEnd) {
                continue;
            }
            if (arrow.from > topState && m_machine.states[arrow.from].kind == StateKind::Final) {
                arrow.from = arrow.to = noSuchState;
                continue;
            }
            const StateNumber holder = m_holders[arrow.area];
            if (!ends.contains(holder)) {
                ends[holder] = m_diagram.addBox("End", arrow.area, arrow.offset, StateKind::Final);
                m_machine.states.back().parent = holder;
                m_machine.states.back().isAdded = true;
            }
            arrow.to = ends[holder];
        }
    }

    void readDescription(const Arrow& line) {
        ForeignState& state = m_machine.states[line.from];
        std::string_view text = trimmed(line.label);
        if (readOwnDescription(text, line.offset, line.from, m_machine)) {
            return;
        }
        if (line.isNote) {
            return appendToNote(state.note, text);
        }
        const std::size_t sign = text.find_first_of("/:");
        if (ForeignCode* block =
                sign == std::string_view::npos ? nullptr : blockNamed(text.substr(0, sign), state)) {
            text = trimmed(text.substr(sign + 1));
            takeSign(text, "/");
            return block->append(readActionText(text, line.offset));
        }
        std::string_view marked = text;
        const bool isMarked = takeWord(marked, "internal") && takeSign(marked, ":");
        ArrowLabel label = readArrowLabel(isMarked ? marked : text, line.offset);
        ForeignTransition transition{{line.from}, line.offset};
        applyLabel(label, transition);
        if (ForeignCode* block = blockNamed(label.trigger, state); block && label.guard && label.action) {
            ForeignCode guarded = ForeignCode::holding(CodeShape::If, {}, std::move(label.guard));
            guarded.children.push_back(ForeignCode::holding(CodeShape::Block, {}, std::move(label.action)));
            return block->append(std::move(guarded));
        }
        // `on / off` describes a state, and `hit / flinch()` is a transition.
        const bool isCode = text.find_first_of("(=[+") != std::string_view::npos && label.action &&
                            !transition.isEventless() &&
                            (transition.after || transition.on[0].find(' ') == std::string::npos);
        if (!isMarked && !isCode) {
            return appendToNote(state.note, text);
        }
        m_machine.transitions.push_back(std::move(transition));
    }

    /// Out of a choice nothing can be waited for, so a bare label is a condition.
    void readAsCondition(ArrowLabel& label, const Arrow& arrow, StateNumber choice) const {
        std::string_view text = label.trigger;
        const std::string word = lowerCaseAscii(text);
        if (const std::optional<bool> isYes = answerIn(text)) {
            const bool isDrawn =
                choice < std::ssize(m_diagram.boxes) && !m_diagram.boxes[choice].shown.empty();
            const std::string asked =
                onOneLine(isDrawn ? m_diagram.boxes[choice].shown : m_machine.states[choice].name);
            const ForeignCode question =
                hasSigns(asked)
                    ? readGuardText(asked.substr(0, asked.find_last_not_of('?') + 1), arrow.offset)
                    : ForeignCode{CodeShape::Call, asked}.readFrom(label.trigger, arrow.offset);
            label.guard.require(*isYes ? question : ForeignCode::holding(CodeShape::Unary, "!", question));
        } else if (!text.empty() && !meansElse(text) && word != "always") {
            takeWord(text, "if");
            label.guard.require(readGuardText(text, arrow.offset));
        }
        label.trigger.clear();
    }

    void readArrow(const Arrow& arrow, StateNumber from) {
        ForeignTransition& transition = m_machine.addTransition(from, arrow.offset);
        transition.to = {arrow.to};
        transition.note = arrow.note;
        transition.isInternal = arrow.isInternal;
        transition.resumes = arrow.resumes;
        if (!arrow.loss.empty()) {
            transition.losses.push_back(arrow.loss);
        }
        if (m_machine.own && readOwnLabel(arrow.label, *m_machine.own, transition)) {
            return;
        }
        ArrowLabel label = readArrowLabel(arrow.label, arrow.offset);
        const bool isFromChoice = m_machine.states[from].kind == StateKind::Choice;
        const bool mayWait =
            from < std::ssize(m_diagram.boxes) && m_diagram.boxes[from].role == Diagram::Role::Join;
        label.isElse = label.isElse || meansElse(label.trigger);
        label.trigger = meansElse(label.trigger) ? "" : label.trigger;
        if (isFromChoice && !mayWait) {
            readAsCondition(label, arrow, from);
        }
        const bool isElse = label.isElse;
        const bool isBare = label.trigger.empty() && !label.guard && !isElse && !isFromChoice;
        applyLabel(std::move(label), transition);
        if (isBare && m_hasFinal[from]) {
            transition.doneOf = {from};
        } else if (isBare) {
            const std::string& target = m_machine.states[arrow.to].name;
            transition.on = {m_eventsToTargets.nameFor(target, prefixedName("to", target))};
        }
        m_isElse.resize(m_machine.transitions.size());
        m_isElse.back() = isElse || (isFromChoice && !transition.guard);
    }

    void readStarts(StateNumber state, const std::vector<const Arrow*>& arrows) {
        const bool isDefault = isHistory(m_machine.states[state].kind);
        if (arrows.empty() || (m_machine.states[state].kind == StateKind::Parallel &&
                               std::ranges::all_of(arrows, [&](const Arrow* arrow) {
                                   return m_machine.states[arrow->to].parent == state;
                               }))) {
            return;
        }
        const auto isGuarded = [](const Arrow* arrow) {
            const ArrowLabel label = readArrowLabel(arrow->label, 0);
            return label.guard || isComparison(label.trigger);
        };
        if (std::ranges::any_of(arrows, isGuarded)) {
            const StateNumber choice =
                m_machine.addHelper("Start", isDefault ? m_machine.states[state].parent : state,
                                    arrows[0]->offset, StateKind::Choice);
            m_machine.states[state].initial = {choice};
            for (const Arrow* arrow : arrows) {
                readArrow(*arrow, choice);
            }
            return;
        }
        ArrowLabel label = readArrowLabel(arrows[0]->label, arrows[0]->offset);
        // Statewick's own comment may say where inside the arrow's end.
        std::vector<StateNumber>& initial = m_machine.states[state].initial;
        if (initial.empty() || !m_machine.isInside(initial[0], arrows[0]->to)) {
            initial = {arrows[0]->to};
        }
        if (isOneOf(plainSpelling(label.trigger), {"start", "begin", "init", "initial"})) {
            appendToNote(m_machine.states[arrows[0]->to].note, phrase("Starts on: {}", label.trigger));
        } else if (!label.trigger.empty()) {
            m_machine.lose(
                {arrows[0]->to}, arrows[0]->offset,
                phrase("a start waits for no event, so {} is left out; if it should wait, add a state "
                       "before this one",
                       quote(label.trigger)),
                arrows[0]->label);
        }
        m_machine.runOnTheWayIn(state, std::move(label.action), arrows[0]->offset);
        for (const Arrow* other : std::span(arrows).subspan(1)) {
            m_machine.lose(
                {other->to}, other->offset,
                phrase(
                    "{} is a second start here, and only the first is used; remove one, or give them guards",
                    quote(m_machine.states[other->to].name)));
        }
    }

    void putElsesLast() {
        m_isElse.resize(m_machine.transitions.size());
        std::unordered_map<StateNumber, std::vector<std::size_t>> ways;
        for (std::size_t number = 0; number < m_machine.transitions.size(); ++number) {
            ways[m_machine.transitions[number].from[0]].push_back(number);
        }
        for (const auto& [source, numbers] : ways) {
            std::vector<std::size_t> order = numbers;
            std::stable_partition(order.begin(), order.end(),
                                  [this](std::size_t number) { return !m_isElse[number]; });
            std::vector<ForeignTransition> sorted;
            sorted.reserve(order.size());
            for (const std::size_t number : order) {
                sorted.push_back(std::move(m_machine.transitions[number]));
            }
            if (m_machine.states[source].kind == StateKind::Choice && sorted.size() == 2 &&
                areOpposites(sorted[0].guard, sorted[1].guard)) {
                appendToNote(sorted[1].note,
                             phrase("Written as: {}", sorted[1].guard.written.empty()
                                                          ? sorted[1].guard.children[0].written
                                                          : sorted[1].guard.written));
                sorted[1].guard = {};
            }
            for (std::size_t index = 0; index < order.size(); ++index) {
                m_machine.transitions[numbers[index]] = std::move(sorted[index]);
            }
        }
    }

    Diagram& m_diagram;
    ForeignMachine& m_machine;
    /// For each area, the state that has its boxes as children.
    std::vector<StateNumber> m_holders;
    std::vector<bool> m_hasFinal;
    /// For each transition.
    std::vector<bool> m_isElse;
    NamesOfTexts m_eventsToTargets;
};

} // namespace

StateNumber Diagram::addBox(const std::string& name, int area, std::size_t offset, StateKind kind) {
    boxes.push_back({.area = area});
    return machine.addState(name, topState, offset, kind);
}

int Diagram::firstAreaOf(StateNumber state, std::size_t offset) {
    std::vector<int>& inside = boxes[state].areas;
    if (inside.empty()) {
        inside.push_back(static_cast<int>(areas.size()));
        areas.push_back({state, offset});
    }
    return inside.front();
}

void Diagram::show(StateNumber number, const std::string& text) {
    if (text.empty()) {
        return;
    }
    const std::string_view name = trimmed(std::string_view(text).substr(0, text.find('\n')));
    ForeignState& state = machine.states[number];
    state.name = codePointCount(name) > longestShownName ? boxes[number].id : std::string(name);
    if (state.name != text && boxes[number].shown != text) {
        appendToNote(state.note, text);
    }
    boxes[number].shown = text;
}

void Diagram::moveBox(StateNumber state, int area) {
    StateNumber around = areas[area].owner;
    for (int depth = 0; depth < bounds::nesting && around != topState && around != state; ++depth) {
        around = areas[boxes[around].area].owner;
    }
    boxes[state].area = around == topState ? area : boxes[state].area;
}

Result<ForeignMachine> machineOfDiagram(Diagram diagram, std::string_view text) {
    if (diagram.isPlainGraph) {
        settleShapes(diagram);
    }
    DiagramInterpreter interpreter(diagram);
    interpreter.giveParents();
    if (const std::optional<Error> refusal = refusalOfSize(diagram.machine, text)) {
        return *refusal;
    }
    interpreter.interpret();
    return std::move(diagram.machine);
}

} // namespace statewick::importing
