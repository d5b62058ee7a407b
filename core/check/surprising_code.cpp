#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/event_patterns.h"
#include "core/check/code_walk.h"
#include "core/check/resuming.h"

#include <algorithm>
#include <set>

namespace statewick::inline analysis {
namespace {

/// Which `event.x` a piece of code reads, through the named guards and actions that it uses.
class FieldReads {
public:
    using Names = std::set<std::string_view>;

    explicit FieldReads(const Definition& definition) : m_definition(definition) {}

    const Names& of(const Code& code) {
        if (const auto known = m_known.find(&code); known != m_known.end()) {
            return known->second;
        }
        Names names;
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::Param || node.op == Op::EventDt) {
                names.insert(node.op == Op::Param ? std::string_view(m_definition.params[node.index].name)
                                                  : "dt");
            } else if (node.op == Op::Guard || node.op == Op::Action) {
                const Names& inner =
                    of(*(node.op == Op::Guard ? m_definition.guards : m_definition.actions)[node.index].code);
                names.insert(inner.begin(), inner.end());
            }
        });
        return m_known[&code] = std::move(names);
    }

private:
    const Definition& m_definition;
    std::unordered_map<const Code*, Names> m_known;
};

using EventsByPattern = std::unordered_map<std::string_view, std::vector<int>>;

/// Something that triggers the transition and has no such field, in words.
std::optional<std::string> triggerWithout(std::string_view field, const Definition& definition,
                                          const Definition::Transition& transition,
                                          const EventsByPattern& events) {
    if (transition.after) {
        return phrase("a timer");
    }
    for (const Definition::Trigger& trigger : transition.triggers) {
        using Kind = Definition::Trigger::Kind;
        if (trigger.kind == Kind::Done || trigger.kind == Kind::Failed ||
            (trigger.kind == Kind::Tick && field != "dt")) {
            return quote(definition.describe(trigger));
        }
        if (trigger.kind != Kind::Named) {
            continue;
        }
        for (const int index : events.at(trigger.name)) {
            const Definition::Event& event = definition.events[index];
            if (std::ranges::find(event.params, field, &Definition::Field::name) == event.params.end()) {
                return quote(event.name);
            }
        }
    }
    return std::nullopt;
}

void findMissingFields(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const EventsByPattern events = eventsByPattern(definition);
    FieldReads reads(definition);
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        for (const auto& [code, key] : {std::pair(transition.guard.get(), "if"),
                                        {transition.action.get(), "do"},
                                        {transition.cooldown.get(), "cooldown"}}) {
            if (!code || compilation.transitions[index].sourceItem > 0) {
                continue;
            }
            for (const std::string_view field : reads.of(*code)) {
                if (const std::optional<std::string> trigger =
                        triggerWithout(field, definition, transition, events)) {
                    compilation.report(
                        ProblemCode::Surprise, compilation.transitions[index], atKey(key),
                        phrase("{0} has no {1}, so event.{2} reads as zero here; keep the value in "
                               "a variable, or give the event that param",
                               *trigger, quote(field), field),
                        {Clue::Kind::MissingParam, std::string(field)});
                }
            }
        }
    }
}

void findTruncatedFloats(Compilation& compilation) {
    forEachCode(compilation, [&](const Code& code, const auto& origin, const char* key) {
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::ToFloat && node.args[0].op == Op::Divide) {
                compilation.report(
                    ProblemCode::Surprise, origin, atKey(key),
                    phrase(
                        "dividing two ints drops the fraction, so 1 / 2 is 0 even where a float is wanted; "
                        "make one side a float, as in 1.0 / 2"));
            }
        });
    });
}

/// A named guard or action may serve an entry too, and another file's entry may be resumed by its other
/// users.
void findResumedThatIsNeverTrue(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const std::vector<bool> isResumable = resumableStates(definition);
    // A chart with no way back at all is resumed by whichever includes it.
    const bool hasWayBack = std::ranges::any_of(definition.transitions, &Definition::Transition::pop) ||
                            std::ranges::any_of(definition.states, [](const Definition::State& state) {
                                return isHistory(state.kind);
                            });
    forEachCode(compilation, [&](const Code& code, const auto& origin, std::string_view key) {
        bool asks = false;
        forEachNode(code.tree, [&asks](const Node& node) { asks = asks || node.op == Op::Resumed; });
        if (asks && key != "entry" && origin.element.kind != Element::Kind::Declaration) {
            compilation.report(ProblemCode::Surprise, origin, atKey(std::string(key)),
                               phrase("'resumed' is true only in a state's entry, so here it is always "
                                      "false; move this to the entry"));
        }
        if constexpr (std::is_same_v<decltype(origin), const StateOrigin&>) {
            if (asks && key == "entry" && origin.file == 0 && hasWayBack &&
                !isResumable[&origin - compilation.states.data()]) {
                compilation.report(ProblemCode::Surprise, origin, atKey("entry"),
                                   phrase("nothing here resumes this state, so 'resumed' is always false; "
                                          "set 'resume' on a pop, or on a transition to a history"),
                                   {.other = "resumed"});
            }
        }
    });
}

} // namespace

void findSurprisingCode(Compilation& compilation) {
    findMissingFields(compilation);
    findTruncatedFloats(compilation);
    findResumedThatIsNeverTrue(compilation);
}

} // namespace statewick::inline analysis
