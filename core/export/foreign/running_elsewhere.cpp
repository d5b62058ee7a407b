#include "core/export/foreign/running_elsewhere.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/stand_ins.h"
#include "core/expr/distinct_names.h"

#include <algorithm>
#include <set>

namespace statewick::foreign {
namespace {

class RuntimeLimits {
public:
    RuntimeLimits(Definition& chart, Conversion& conversion)
        : m_chart(chart), m_conversion(conversion),
          m_hasDoneEvents(everyKnownEvent(chart).size() > chart.events.size()), m_hasTimers(hasTimers(chart)),
          m_hasTasks(hasTasks(chart)),
          m_hasStandIns(std::ranges::any_of(
              conversion.original().transitions,
              [](const Definition::Transition& each) { return each.repeats || each.cooldown; })),
          m_resumes(std::ranges::any_of(conversion.original().transitions, &Definition::Transition::resume)) {
    }

    void apply() {
        if (m_chart.pacing == Pacing::Stepped) {
            m_conversion.lose(rootState,
                              phrase("there is no stepped pacing, so each event is handled at once"));
        }
        for (StateIndex state = rootState; state < m_chart.tree.size(); ++state) {
            applyToState(state);
        }
        for (Definition::Transition& transition : m_chart.transitions) {
            applyToTransition(transition);
        }
    }

private:
    using Findings = std::set<std::string>;

    void inspect(const Node& node, Findings& findings) {
        const auto isSpelledAlike = [&](const Node& operand) {
            const std::string_view name = operand.literal.text();
            return operand.op == Op::Literal && !(m_hasStandIns && name.empty()) &&
                   !(m_hasTasks && (name == ownDoneEventName || name == failedEventName));
        };
        if (node.op == Op::Guard || node.op == Op::Action) {
            const Findings& named =
                findingsIn((node.op == Op::Guard ? m_chart.guards : m_chart.actions)[node.index].code);
            findings.insert(named.begin(), named.end());
        } else if (node.op == Op::Random || node.op == Op::Chance) {
            findings.insert(phrase("its random numbers come from JavaScript, and not from a seed"));
        } else if (node.op == Op::EventName && m_hasDoneEvents) {
            findings.insert(phrase("'event.name' spells the done events differently"));
        } else if (node.op == Op::EventName && (m_hasTasks || m_hasStandIns)) {
            findings.insert(phrase("'event.name' differs for tasks, repeating timers and cooldowns"));
        } else if (node.op == Op::Elapsed) {
            findings.insert(phrase("states have no clock, so 'elapsed' is always 0"));
        } else if (node.op == Op::Resumed && m_resumes) {
            findings.insert(phrase("nothing resumes, so 'resumed' is always false"));
        } else if (node.op == Op::Send) {
            inspectSend(node, findings);
        }
        const bool comparesWithText = (node.op == Op::Equal || node.op == Op::NotEqual) &&
                                      std::ranges::any_of(node.args, isSpelledAlike);
        for (const Node& operand : node.args) {
            if (operand.op != Op::EventName || !comparesWithText) {
                inspect(operand, findings);
            }
        }
    }

    void inspectSend(const Node& send, Findings& findings) const {
        const Node& delay = send.args[send.args.size() - 2];
        const bool hasLabel = !send.literal.text().empty();
        if (!isSentToSelf(send) && (delay.op != Op::Absent || hasLabel)) {
            findings.insert(
                phrase("a 'send' to another agent goes to the game at once, and cannot be cancelled"));
        } else if (hasLabel && (delay.op == Op::Absent || isNoDelay(delay))) {
            findings.insert(phrase("a 'send' without a delay cannot be cancelled"));
        }
    }

    bool isNoDelay(const Node& delay) const {
        const std::optional<Value> fixed = constantValue(m_chart, delay);
        return fixed && fixed->asInt() <= 0;
    }

    const Findings& findingsIn(const SharedCode& code) {
        const auto [entry, isNew] = m_findings.try_emplace(code);
        Findings& findings = entry->second;
        if (isNew && code) {
            inspect(code->tree, findings);
        }
        return findings;
    }

    template <class Owner>
    void loseWhatIsIn(const Owner& owner, std::initializer_list<SharedCode> pieces) {
        for (const SharedCode& code : pieces) {
            for (const std::string& finding : findingsIn(code)) {
                m_conversion.lose(owner, finding);
            }
        }
    }

    void applyToState(StateIndex index) {
        Definition::State& state = m_chart.states[index];
        if (const SharedCode tick = std::exchange(state.tick, nullptr)) {
            m_conversion.lose(index,
                              phrase("there are no ticks, so its 'tick' block is left out: {}", tick->text));
        }
        if (isTopLevelFinal(m_chart, index)) {
            // Others run it when the machine ends.
            state.exit = nullptr;
        }
        if (state.task) {
            m_conversion.addCaveat(index, phrase("its task becomes an 'invoke', which starts only once the "
                                                 "machine is at rest, and stops after the exit block"));
        }
        loseWhatIsIn(index, {state.entry, state.exit, state.task});
    }

    const std::string& tickEvent() {
        if (m_tickEvent.empty()) {
            DistinctNames names;
            for (const Definition::Event& event : m_chart.events) {
                names.reserve(split(event.name, '.').front());
            }
            m_tickEvent = names.take("tick");
            m_chart.events.push_back({m_tickEvent});
        }
        return m_tickEvent;
    }

    void applyToTransition(Definition::Transition& transition) {
        using Kind = Definition::Trigger::Kind;
        const auto loseIf = [&](bool applies, const char* what) {
            if (applies) {
                m_conversion.lose(transition, phraseOf(what));
            }
        };
        for (Definition::Trigger& trigger : transition.triggers) {
            if (trigger.kind == Kind::Tick) {
                m_conversion.lose(
                    transition,
                    phrase("there are no ticks, so it waits for the game to send {}", quote(tickEvent())));
                trigger = {Kind::Named, tickEvent()};
            }
            loseIf(trigger.kind == Kind::Any && m_chart.openEvents && m_hasTimers,
                   phraseForLater("'*' also takes the events that stand for timers"));
            loseIf(trigger.kind == Kind::Any && m_chart.openEvents && m_hasTasks,
                   phraseForLater("'*' also takes the outcomes of tasks"));
        }
        loseIf(transition.resume, phraseForLater("timers cannot be paused, so 'resume' starts them afresh"));
        const bool isPolled = transition.isEventless() &&
                              m_conversion.original().kindOf(transition.source) != StateKind::Choice;
        for (const Op changeable : {Op::Query, Op::Param, Op::EventName, Op::EventSender, Op::EventDt}) {
            loseIf(isPolled && m_conversion.uses(transition.guard, changeable),
                   phraseForLater("there are no ticks, so its guard is asked again only after an event"));
        }
        loseIf(transition.after && isNoDelay(transition.after->tree),
               phraseForLater("a timer of no length fires as an ordinary event would"));
        loseIf(
            returnsToHistoryFromWithin(m_chart, transition),
            phraseForLater("going to a history from deep inside its parent may enter active states again"));
        loseWhatIsIn(transition, {transition.after, transition.guard, transition.action});
    }

    Definition& m_chart;
    Conversion& m_conversion;
    bool m_hasDoneEvents;
    bool m_hasTimers;
    bool m_hasTasks;
    bool m_hasStandIns;
    bool m_resumes;
    std::string m_tickEvent;
    std::unordered_map<SharedCode, Findings> m_findings;
};

} // namespace

Definition forAnotherRuntime(Definition chart, Conversion& conversion) {
    RuntimeLimits(chart, conversion).apply();
    replaceRepeats(chart, conversion);
    return chart;
}

bool isSentToSelf(const Node& send) {
    return send.args.back().op == Op::Absent || send.args.back().op == Op::Self;
}

bool hasTimers(const Definition& chart) {
    return std::ranges::any_of(chart.transitions,
                               [](const Definition::Transition& each) { return each.after != nullptr; });
}

} // namespace statewick::foreign
