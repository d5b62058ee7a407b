#include "core/verify/quarries.h"

#include "core/verify/freezing.h"

namespace statewick::search {
namespace {

std::uint32_t distanceBy(const Property::Scent& scent, const Machine& machine) {
    const std::uint32_t node = machine.queue().empty() ? scent.graph->nodeOf(machine.state()) : noEntry;
    return node < scent.distances.size() ? scent.distances[node] : noEntry;
}

} // namespace

std::vector<Hunter::Quarry> Quarries::ofOpenProperties(bool includesWarnings) {
    using Kind = Property::Kind;
    std::vector<Hunter::Quarry> quarries;
    for (Property& property : m_prover.properties) {
        const bool asksForAWay = m_prover.asksForAWay(property);
        if (!property.isOpen() || (asksForAWay && property.scents.empty()) ||
            (property.kind == Kind::NotDropped && !includesWarnings)) {
            continue;
        }
        if (asksForAWay) {
            quarries.push_back(ofDeadEnd(property));
        } else if (property.kind == Kind::Rule &&
                   m_definition.rules[property.subject].kind != RuleKind::Handled) {
            quarries.push_back(ofCondition(property));
        } else if (property.kind == Kind::Rule || property.kind == Kind::NotDropped) {
            quarries.push_back(property.kind == Kind::Rule ? ofRefusal(-1, property.subject)
                                                           : ofRefusal(property.subject, -1));
        } else {
            quarries.push_back(ofFault(property.kind == Kind::NoRunaway));
        }
        if (!property.scents.empty()) {
            quarries.back().distance = [scent = property.scents.back()](const Machine& machine) {
                return distanceBy(scent, machine);
            };
        }
    }
    return quarries;
}

bool Quarries::report(FindingWriter::Draft draft, const Play& play) {
    std::optional<Finding> finding = m_writer.withPlay(std::move(draft), play);
    if (finding) {
        m_found(std::move(*finding));
    }
    return finding.has_value();
}

Hunter::Quarry Quarries::ofFault(bool isRunaway) {
    const auto faultIn = [isRunaway](const TrialGame& game) {
        return std::ranges::find_if(game.faults, [isRunaway](const Fault& fault) {
            return (fault.kind == Fault::Kind::Runaway) == isRunaway;
        });
    };
    return {[faultIn](TrialGame& game) { return faultIn(game) != game.faults.end(); },
            [this, faultIn](const Play& play, TrialGame& game) {
                return report(m_writer.fault(*faultIn(game), game.taken), play);
            }};
}

Hunter::Quarry Quarries::ofRefusal(int event, int rule) {
    const auto refusalIn = [event, rule](const TrialGame& game) {
        return std::ranges::find_if(game.refusals, [&](const TrialGame::Refusal& each) {
            return each.rule == rule && (rule >= 0 || each.event == event);
        });
    };
    const auto take = [this, refusalIn, event, rule](const Play& play, TrialGame& game) {
        const TrialGame::Refusal& refusal = *refusalIn(game);
        const bool isAtOnce = refusal.wasFirst && m_definition.pacing == Pacing::Immediate;
        return report(rule >= 0 ? m_writer.unhandled(rule, refusal.leaves, {}, isAtOnce)
                                : m_writer.dropped(event, refusal.leaves, game.machine().state()),
                      play);
    };
    return {[refusalIn](TrialGame& game) { return refusalIn(game) != game.refusals.end(); }, take};
}

Hunter::Quarry Quarries::ofCondition(Property& property) {
    const Definition::Rule& rule = m_definition.rules[property.subject];
    const auto isSighted = [&rule](TrialGame& game) {
        if (!game.hasStepped) {
            return false;
        }
        const Result<Value> holds = game.evaluate(rule.condition->tree);
        return holds ? holds->asBool() == (rule.kind != RuleKind::Always) : rule.kind != RuleKind::Possible;
    };
    const auto take = [this, &rule, &property](Play play, TrialGame& game) {
        if (rule.kind == RuleKind::Possible) {
            property.verdict = Proof::Proven;
            return true;
        }
        const Result<Value> holds = game.evaluate(rule.condition->tree, &play.lastAnswers);
        return report(m_writer.brokenCondition(property.subject, game.machine().state(),
                                               holds ? "" : holds.error().message),
                      play);
    };
    return {isSighted, take};
}

Hunter::Quarry Quarries::ofDeadEnd(const Property& property) {
    const StateIndex scope = property.kind == Property::Kind::NotFrozen ? property.subject : rootState;
    const auto hopelessIn = [&property, scope](const Machine& machine) {
        return machine.isActive(scope) ? std::ranges::find_if(property.scents,
                                                              [&](const Property::Scent& scent) {
                                                                  return distanceBy(scent, machine) == 0;
                                                              })
                                       : property.scents.end();
    };
    const auto take = [this, &property, hopelessIn](const Play& play, TrialGame& game) {
        const MachineState& end = game.machine().state();
        if (property.kind != Property::Kind::NotFrozen) {
            return report(property.kind == Property::Kind::Rule ? m_writer.lostGoal(property.subject, end)
                                                                : m_writer.stuck(end),
                          play);
        }
        const abstraction::AbstractGraph& graph = *hopelessIn(game.machine())->graph;
        return report(
            m_writer.frozen(property.subject, escapesFrom(graph, graph.nodeOf(end), property.subject), end),
            play);
    };
    Hunter::Quarry quarry{[&property, hopelessIn](TrialGame& game) {
                              return hopelessIn(game.machine()) != property.scents.end();
                          },
                          take};
    if (property.kind == Property::Kind::NotFrozen) {
        quarry.isReal = [this, scope](TrialGame& game, const Action& last) {
            return m_hunter.canStayIdle(game.machine(), last, scope);
        };
    }
    quarry.isWanted = [&property] { return property.isOpen(); };
    return quarry;
}

} // namespace statewick::search
