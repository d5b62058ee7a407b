#include "core/compile/passes.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/compile/code_rules.h"
#include "core/runtime/definition/definition_audit.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline analysis {
namespace {

class TransitionCompiler {
public:
    TransitionCompiler(Compilation& compilation, CodeCompiler& code)
        : m_compilation(compilation), m_definition(compilation.definition), m_code(code),
          m_knownPatterns(eventPatterns(m_definition)) {}

    /// Returns false once the machine has too many.
    bool add(const Transition& written, int part) {
        m_origin = {{m_compilation.parts[part].file, Element::transition(written.id), part}, &written};
        checkKeys(written);
        const Definition::Transition common = commonPart(written);
        std::unordered_set<StateIndex> sources;
        for (m_origin.sourceItem = 0; std::cmp_less(m_origin.sourceItem, written.from.size());
             ++m_origin.sourceItem) {
            m_size += 1 + (common.targets.size() + common.triggers.size()) / 8;
            if (m_size > bounds::transitions) {
                refuse(
                    atKey("from"),
                    phrase(
                        "written out, the machine is past the limit of 1,000,000 transitions; split it up"));
                return false;
            }
            addForSource(common, sources);
        }
        return true;
    }

private:
    void refuse(Place place, std::string message, ProblemCode code = ProblemCode::BadStructure) {
        m_compilation.reportBroken(code, m_origin, std::move(place), std::move(message));
    }

    StateIndex resolve(std::string_view reference, const char* key, int item) {
        const auto state = m_code.scope().findState(reference, m_compilation.parts[m_origin.part].scopes);
        if (!state) {
            refuse(atKey(key, item), state.error(), ProblemCode::UnknownName);
        }
        return state ? *state : noState;
    }

    std::vector<StateIndex> resolveAll(const References& references, const char* key) {
        std::vector<StateIndex> states;
        for (int item = 0; std::cmp_less(item, references.size()); ++item) {
            if (const StateIndex state = resolve(references[item], key, item); state != noState) {
                states.push_back(state);
            }
        }
        return states;
    }

    void checkKeys(const Transition& written) {
        const bool hasWildcard = std::ranges::any_of(
            written.from, [](const std::string& from) { return wildcardScope(from).has_value(); });
        if (written.from.empty()) {
            refuse(atKey("from"), phrase("this transition leaves from nowhere; give it a source"));
        } else if (hasWildcard && written.from.size() > 1) {
            refuse(atKey("from"),
                   phrase("a wildcard cannot be one of several sources; give it a transition of its own"));
        } else if (!hasWildcard && !written.except.empty()) {
            refuse(atKey("except"),
                   phrase("only a wildcard can have exceptions; remove them, or make the source a wildcard"));
        }
        if (!written.on.empty() && !trimmed(written.after).empty()) {
            refuse(atKey(written.delayKey()),
                   phrase("a transition waits for an event or for a delay, not both; remove one"));
        }
        if (written.pop && !written.to.empty()) {
            refuse(
                atKey("pop"),
                phrase("'pop' goes back to where the last push came from, in place of a target; remove one"));
        }
        if (written.once && !trimmed(written.cooldown).empty()) {
            m_compilation.report(ProblemCode::BadStructure, m_origin, atKey("cooldown"),
                                 phrase("a transition that is taken once never comes on again, so it needs "
                                        "no cooldown; remove one"));
        }
        if (written.cost && *written.cost < 0) {
            m_compilation.report(ProblemCode::BadStructure, m_origin, atKey("cost"),
                                 phrase("a cost cannot be negative; use 0 or more"));
        }
    }

    Definition::Trigger trigger(const std::string& event, int item) {
        using Kind = Definition::Trigger::Kind;
        if (event == "*" || event == tickEventName) {
            return {event == "*" ? Kind::Any : Kind::Tick};
        }
        if (event == ownDoneEventName || event == failedEventName) {
            return {event == ownDoneEventName ? Kind::Done : Kind::Failed};
        }
        if (event.starts_with(doneEventPrefix)) {
            return {
                Kind::Done, {}, resolve(std::string_view(event).substr(doneEventPrefix.size()), "on", item)};
        }
        if (!m_knownPatterns.contains(event)) {
            m_compilation.report(ProblemCode::UnknownName, m_origin, atKey("on", item),
                                 m_code.scope().unknownEvent(event));
        }
        return {Kind::Named, event};
    }

    Definition::Transition commonPart(const Transition& written) {
        Definition::Transition transition;
        transition.id = m_compilation.parts[m_origin.part].idPrefix + written.id;
        transition.targets = resolveAll(written.to, "to");
        transition.except = resolveAll(written.except, "except");
        if (const auto clash = m_definition.findClash(transition.targets)) {
            refuse(atKey("to"), clashMessage(m_definition.tree, *clash));
        }
        for (int item = 0; std::cmp_less(item, written.on.size()); ++item) {
            transition.triggers.push_back(trigger(written.on[item], item));
        }
        transition.after = m_code.compile(written.after, Expectation::delay(), m_origin, written.delayKey());
        transition.repeats = written.repeats && transition.after;
        transition.cooldown = m_code.compile(written.cooldown, Expectation::cooldown(), m_origin, "cooldown");
        transition.guard = m_code.compile(written.guard, Expectation::guard(), m_origin, "if");
        transition.weight = m_code.compile(written.weight, Expectation::weight(), m_origin, "weight");
        transition.action = m_code.compile(written.action, Expectation::block(), m_origin, "do");
        transition.first = written.first;
        transition.internal = written.internal;
        transition.reenter = written.reenter;
        transition.force = written.force;
        transition.push = written.push;
        transition.pop = written.pop;
        transition.forget = written.forget;
        transition.once = written.once;
        transition.resume = written.resume;
        transition.cost = written.cost.value_or(1);
        checkTime(transition);
        return transition;
    }

    void checkTime(const Definition::Transition& transition) {
        if (const auto complaint = transition.repeats
                                       ? complaintAboutEvery(m_definition, transition.after->tree)
                                       : std::nullopt) {
            m_compilation.report(ProblemCode::BadStructure, m_origin, atKey("every"), *complaint);
        }
        const auto isHistoryState = [this](StateIndex state) {
            return isHistory(m_definition.kindOf(state));
        };
        const bool hasAllTargets = transition.targets.size() == m_origin.written->to.size();
        if (transition.resume && !transition.pop && hasAllTargets &&
            std::ranges::none_of(transition.targets, isHistoryState)) {
            m_compilation.report(
                ProblemCode::BadStructure, m_origin, atKey("resume"),
                phrase(
                    "only going back can resume; make this a pop, lead it to a history, or remove 'resume'"));
        }
    }

    void addForSource(Definition::Transition transition, std::unordered_set<StateIndex>& sources) {
        const int item = m_origin.sourceItem;
        const std::string& from = m_origin.written->from[item];
        const std::optional<std::string_view> scope = wildcardScope(from);
        transition.wildcard = scope.has_value();
        transition.source = scope && scope->empty() ? m_compilation.parts[m_origin.part].root()
                                                    : resolve(scope.value_or(from), "from", item);
        if (transition.source == noState) {
            return;
        }
        const StateKind kind = m_definition.kindOf(transition.source);
        if (kind == StateKind::Final || isHistory(kind)) {
            refuse(
                atKey("from", item),
                kind == StateKind::Final
                    ? phrase("{} is final, so nothing can leave it; remove this "
                             "transition, or make the state ordinary",
                             quote(from))
                    : phrase(
                          "{} is a history, which is never active; remove this "
                          "transition, and set its 'With nothing to remember, go to' ('default' in the file)",
                          quote(from)));
        }
        if (transition.weight &&
            (kind != StateKind::Choice || !transition.isEventless() || transition.first)) {
            refuse(
                atKey("weight"),
                phrase(
                    "a weight belongs on a choice's eventless transition that is no interrupt; remove it"));
        }
        for (Definition::Trigger& each : transition.triggers) {
            if (each.kind == Definition::Trigger::Kind::Done && each.doneState == noState) {
                each.doneState = transition.source;
            } else if (each.kind == Definition::Trigger::Kind::Failed &&
                       !m_definition.states[transition.source].task) {
                m_compilation.report(ProblemCode::BadStructure, m_origin, atKey("on"),
                                     phrase("@failed comes when the source's own task fails, and {} has no "
                                            "task; give it one, or listen for another event",
                                            quote(from)));
            }
        }
        // A source that is listed twice would be tried twice, and would start its timer twice.
        if (!sources.insert(transition.source).second) {
            m_compilation.report(ProblemCode::ShadowedTransition, m_origin, atKey("from", item),
                                 phrase("{} is listed twice as a source; remove one", quote(from)),
                                 {Clue::Kind::RepeatedSource});
        }
        m_definition.transitions.push_back(std::move(transition));
        m_compilation.transitions.push_back(m_origin);
    }

    Compilation& m_compilation;
    Definition& m_definition;
    CodeCompiler& m_code;
    std::unordered_set<std::string_view> m_knownPatterns;
    TransitionOrigin m_origin;
    std::size_t m_size = 0;
};

} // namespace

void compileTransitions(Compilation& compilation, CodeCompiler& code) {
    TransitionCompiler compiler(compilation, code);
    // As inner states come before their parents, an included chart's transitions come before its includer's.
    for (int part = static_cast<int>(compilation.parts.size()) - 1; part >= 0; --part) {
        for (const Shared<Transition>& transition :
             *compilation.files[compilation.parts[part].file].chart.transitions) {
            if (!compiler.add(*transition, part)) {
                return;
            }
        }
    }
}

} // namespace statewick::inline analysis
