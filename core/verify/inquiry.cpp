#include "core/verify/inquiry.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/expression_text.h"
#include "core/verify/assumptions.h"
#include "core/verify/freezing.h"
#include "core/verify/play_text.h"
#include "core/verify/reporter.h"
#include "core/verify/transition_cover.h"

namespace statewick::search {

Inquiry::Inquiry(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                 const VerifyRequest& options, std::vector<bool>* isCovered)
    : m_program(program), m_definition(program->definition()), m_limits(limits), m_options(options),
      m_isCovered(isCovered), m_budget(limits), m_prover(program, m_budget),
      m_writer(program, m_prover.skeleton.cone) {}

Verification Inquiry::run() {
    try {
        decide();
        if (m_isCovered && !m_isExactComplete && !m_isExactHopeless) {
            // It covers with fewer and shorter scenarios than the hunter.
            SearchLimits brief = shareOfRest(0.5);
            brief.work = 1'000'000;
            searchExactly(brief);
        }
        if (m_isCovered && !m_isExactComplete) {
            huntForCover();
        }
    } catch (const std::bad_alloc&) {
        m_budget.stop(Budget::Stop::Memory);
    }
    for (Property& property : m_prover.properties) {
        if (property.kind == Property::Kind::Rule && property.verdict != Proof::Violated &&
            !flawOfRule(*m_program, property.subject).empty()) {
            property.verdict = Proof::Unproven;
            m_prover.isNeverMet[property.subject] = false;
        }
    }
    addWhatNeverHappens();
    addReasons();
    m_result.states += m_isExactComplete ? 0 : m_prover.nodes;
    m_result.assumptions = assumptionsAbout(m_definition, m_prover.skeleton.cone, m_restsOnOneReaction);
    m_result.neverStuck = Proof::Proven;
    for (const Property& property : m_prover.properties) {
        if (property.kind == Property::Kind::Rule) {
            m_result.rules.push_back(property.verdict);
        } else if (m_prover.asksForAWay(property)) {
            m_result.neverStuck = worseOf(m_result.neverStuck, property.verdict);
        }
    }
    return std::move(m_result);
}

bool Inquiry::hasOpen() const {
    const bool isDecided = std::ranges::none_of(m_prover.properties, [this](const Property& property) {
        const bool isImpossible =
            property.kind == Property::Kind::Rule && m_prover.isNeverMet[property.subject];
        return property.isOpen() && property.kind != Property::Kind::NotDropped && !isImpossible;
    });
    // Nothing can be proven of what follows a runaway.
    return !isDecided && m_prover.properties.front().verdict != Proof::Violated &&
           m_budget.stopped() == Budget::Stop::None;
}

SearchLimits Inquiry::shareOfRest(double share) const {
    SearchLimits limits = m_limits;
    limits.seconds = std::max(0.0, m_limits.seconds - m_budget.secondsGone()) * share;
    return limits;
}

/// Each round gives the prover and the hunter four times the work, so that neither starves the other.
void Inquiry::decide() {
    SearchLimits first = shareOfRest(0.5);
    first.work = 30'000;
    first.states = std::min<std::int64_t>(first.states, 2000);
    searchExactly(first);
    std::size_t runs = 20'000;
    std::int64_t work = 10'000;

    for (int round = 0; round < 5 && (round == 0 || hasOpen()); ++round, runs *= 4, work *= 4) {
        m_prover.climb(2, runs);
        hunt(work, round == 0);
        if (hasOpen()) {
            m_prover.climb(SIZE_MAX, runs);
            hunt(work, round <= 1);
        }
        if (round > 0 && mayExactSearchHelp()) {
            SearchLimits longer = shareOfRest(0.5);
            longer.work = static_cast<std::uint32_t>(4 * runs);
            longer.states = std::min(longer.states, static_cast<std::int64_t>(runs / 8));
            searchExactly(longer);
        }
        const bool mayProveMore = std::ranges::any_of(
            m_prover.properties, [](const Property& each) { return each.isOpen() && each.isHeldUp; });
        if (round >= 2 && !mayProveMore) {
            break;
        }
    }
    if (mayExactSearchHelp() || (m_options.wantsGuardGaps && !m_isExactComplete && !m_isExactHopeless &&
                                 m_budget.stopped() == Budget::Stop::None)) {
        searchExactly(shareOfRest(1));
    }
}

bool Inquiry::mayExactSearchHelp() const {
    return hasOpen() && !m_isExactComplete && !m_isExactHopeless &&
           std::ranges::any_of(m_prover.properties, [](const Property& each) {
               return each.isOpen() && each.kind != Property::Kind::NotFrozen &&
                      each.kind != Property::Kind::NotDropped;
           });
}

void Inquiry::searchExactly(SearchLimits limits) {
    const bool isBrief = limits.work > 0;
    Budget budget(std::move(limits));
    BreadthFirstSearch bfs(m_program, budget);
    bfs.run();
    m_isExactComplete = bfs.incompleteBecause.empty();
    m_isExactHopeless = bfs.incompleteBecause.size() > (bfs.wasCutShort ? 1U : 0U);
    m_stop = bfs.wasCutShort && !isBrief ? bfs.incompleteBecause.back() : "";
    m_result.states = bfs.space.size() - 1;
    m_result.edges = bfs.edges;
    m_result.depth = std::max<std::int64_t>(bfs.depth, 0);
    settleBy(bfs);
    if (m_isCovered && m_isExactComplete) {
        writeTransitionCover(bfs, *m_isCovered, m_result);
    }
    if (budget.stopped() == Budget::Stop::Cancelled) {
        m_budget.stop(Budget::Stop::Cancelled);
    }
}

void Inquiry::settleBy(BreadthFirstSearch& bfs) {
    using Kind = Property::Kind;
    Reporter reporter(bfs, [this](Finding finding) { add(std::move(finding)); });
    reporter.reportSafety();
    const auto holds = [&](const Property& property) {
        if (property.kind == Kind::NoRunaway || property.kind == Kind::NoFault) {
            return bfs.faults.empty() || (property.kind == Kind::NoRunaway && m_isExactComplete);
        }
        if (m_prover.asksForAWay(property)) {
            return property.kind == Kind::NotStuck
                       ? reporter.reportStuck()
                       : property.kind == Kind::Rule && bfs.goals[property.subject] != Liveness::progress &&
                             reporter.reportAlwaysPossible(property.subject);
        }
        return property.kind == Kind::Rule && bfs.ruleStates[property.subject] == noEntry;
    };
    for (Property& property : m_prover.properties) {
        if (property.kind == Kind::Rule && m_definition.rules[property.subject].kind == RuleKind::Possible) {
            const bool isMet = bfs.ruleStates[property.subject] != noEntry;
            m_prover.isNeverMet[property.subject] =
                m_prover.isNeverMet[property.subject] || (!isMet && m_isExactComplete);
            property.verdict =
                isMet && (!bfs.generator.hasEverGuessed() || reporter.doesMeet(property.subject))
                    ? Proof::Proven
                    : property.verdict;
        } else if (property.isOpen() && holds(property) && m_isExactComplete) {
            property.verdict = Proof::Proven;
            m_restsOnOneReaction = m_restsOnOneReaction || bfs.hasTriedReactions;
        }
    }
    if (m_options.wantsGuardGaps) {
        reporter.reportGuardGaps();
    }
    for (StateIndex state = rootState + 1; state < m_definition.tree.size() && m_isExactComplete; ++state) {
        m_prover.isNeverEntered[state] = !bfs.generator.observer().hasEverEntered(state);
    }
    for (std::size_t transition = 0; transition < bfs.takenFrom.size() && m_isExactComplete; ++transition) {
        m_prover.isNeverTaken[transition] = bfs.takenFrom[transition] == noEntry;
    }
}

void Inquiry::hunt(std::int64_t work, bool includesWarnings) {
    if (std::ranges::none_of(m_prover.properties, &Property::isOpen) ||
        m_prover.properties.front().verdict == Proof::Violated) {
        return;
    }
    if (!m_hunter) {
        m_hunter.emplace(m_prover.skeleton, Machine(m_program), m_budget);
    }
    Quarries quarries(m_prover, *m_hunter, m_writer, [this](Finding finding) { add(std::move(finding)); });
    std::vector<Hunter::Quarry> wanted = quarries.ofOpenProperties(includesWarnings);
    m_hunter->hunt(wanted, work);
}

void Inquiry::huntForCover() {
    std::vector<bool>& isCovered = *m_isCovered;
    std::vector<Hunter::Quarry> wanted;
    for (int transition = 0; std::cmp_less(transition, isCovered.size()); ++transition) {
        const auto isSighted = [transition](TrialGame& game) {
            return game.faults.empty() && std::ranges::count(game.taken, transition) > 0;
        };
        const auto take = [this, &isCovered](const Play& play, TrialGame& /*game*/) {
            m_result.cover.push_back(scenarioOf(m_program, play));
            for (const PlayStep& step : play.steps) {
                std::ranges::for_each(step.transitions, [&isCovered](int taken) { isCovered[taken] = true; });
            }
            return true;
        };
        if (!isCovered[transition] && !m_prover.isNeverTaken[transition]) {
            wanted.push_back({.isSighted = isSighted, .take = take, .isWanted = [&isCovered, transition] {
                                  return !isCovered[transition];
                              }});
        }
    }
    m_budget.beginReporting();
    Hunter(m_prover.skeleton, Machine(m_program), m_budget).hunt(wanted, 1'500'000);
    for (int transition = 0; std::cmp_less(transition, isCovered.size()); ++transition) {
        if (!isCovered[transition] && !m_prover.isNeverTaken[transition]) {
            m_result.uncovered.push_back(transition);
        }
    }
}

void Inquiry::add(Finding finding) {
    using Kind = Property::Kind;
    const auto isSame = [&](const Finding& other) {
        return other.code == finding.code && other.where == finding.where && other.event == finding.event &&
               (finding.code != FindingCode::Fault || other.message == finding.message);
    };
    if (std::ranges::any_of(m_result.findings, isSame)) {
        return;
    }
    const auto isBroken = [&](const Property& property) {
        const auto isInside = [&](StateIndex state) {
            return m_definition.tree.isAtOrInside(state, property.subject);
        };
        switch (finding.code) {
        case FindingCode::Stuck:
            // One finding says all for the states around it, and a machine that is stuck as a whole is so in
            // some state.
            return property.kind == Kind::NotFrozen ? std::ranges::any_of(finding.states, isInside)
                                                    : property.kind == Kind::NotStuck;
        case FindingCode::Runaway:
        case FindingCode::Fault:
            return property.kind == (finding.code == FindingCode::Fault ? Kind::NoFault : Kind::NoRunaway);
        default:
            return finding.code == FindingCode::Rule
                       ? property.kind == Kind::Rule && property.subject == finding.rule
                       : finding.code == FindingCode::Dropped && property.kind == Kind::NotDropped &&
                             property.subject == finding.event;
        }
    };
    for (Property& property : m_prover.properties) {
        property.verdict = isBroken(property) ? Proof::Violated : property.verdict;
    }
    if (m_options.found && finding.code <= FindingCode::Dropped) {
        m_options.found(finding);
    }
    m_result.findings.push_back(std::move(finding));
}

void Inquiry::addWhatNeverHappens() {
    for (int rule = 0; std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        if (m_prover.isNeverMet[rule]) {
            add(m_writer.impossible(rule));
        }
    }
    for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
        if (m_prover.isNeverEntered[state] && !isHistory(m_definition.kindOf(state))) {
            m_result.findings.push_back(m_writer.neverActive(state));
        }
    }
    for (int transition = 0; std::cmp_less(transition, m_definition.transitions.size()); ++transition) {
        if (m_prover.isNeverTaken[transition]) {
            m_result.findings.push_back(m_writer.neverTaken(transition));
        }
    }
}

std::string Inquiry::nameOf(const Property& property) const {
    switch (property.kind) {
    case Property::Kind::NoRunaway:
        return phrase("whether every loop ends");
    case Property::Kind::NoFault:
        return phrase("whether code can fault");
    case Property::Kind::NotStuck:
        return phrase("whether the machine can get stuck");
    case Property::Kind::NotFrozen:
        return phrase("whether {} can freeze", m_definition.tree.path(property.subject));
    default:
        return phrase("whether {} holds", nameOfRule(m_definition, property.subject));
    }
}

std::string Inquiry::causeOf(const Property& property) const {
    if (std::string flaw =
            property.kind == Property::Kind::Rule ? flawOfRule(*m_program, property.subject) : "";
        !flaw.empty()) {
        return flaw;
    }
    if (m_budget.stopped() != Budget::Stop::None) {
        return m_budget.describeStop();
    }
    if (m_prover.properties.front().verdict == Proof::Violated) {
        return phrase("nothing is known of what follows a runaway; mend the loop");
    }
    if (m_prover.hasOverflowed) {
        return phrase("the chart's own events, or its pushes, may pile up; give each send a label with 'as', "
                      "and each push its pop");
    }
    if (property.isHeldUp || property.tried.empty()) {
        return property.tried.empty() && !m_prover.properties.front().tried.empty()
                   ? phrase("it is not known whether every loop ends")
                   : phrase("too many regions, timers and variables bear on it at once; verify a part of the "
                            "chart alone");
    }
    std::vector<std::string> names;
    for (const int variable : m_prover.variablesOf(property)) {
        if (m_definition.variables[variable].type != Type::Bool &&
            m_definition.variables[variable].enumeration < 0) {
            names.push_back(quote(m_definition.variables[variable].name));
        }
    }
    return names.empty() ? phrase("no game was found that breaks it, but it depends on exact times or sums; "
                                  "add a way that does not, or test it with scenarios")
                         : phrase("no game was found that breaks it, but it depends on the exact value of "
                                  "{}; compare with '>=' or '<=' and a constant, or test it with scenarios",
                                  join(names, ", "));
}

void Inquiry::addReasons() {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::pair<std::string, std::vector<std::string>>> byCause;
    for (const Property& property : m_prover.properties) {
        if (property.isOpen() && property.kind != Property::Kind::NotDropped) {
            const std::string cause = causeOf(property);
            const auto same = std::ranges::find(byCause, cause, [](const auto& each) { return each.first; });
            (same == byCause.end() ? byCause.emplace_back(cause, std::vector<std::string>()) : *same)
                .second.push_back(nameOf(property));
        }
    }
    for (auto& [cause, names] : byCause) {
        if (const std::size_t count = names.size(); count > mostNamed) {
            names.resize(mostNamed - 1);
            names.push_back(phrase("{} more", count - names.size()));
        }
        m_result.reasons.push_back(phrase("it stays open {}: {}", join(names, ", "), cause));
    }
    m_result.wasCutShort = !byCause.empty() && (m_budget.stopped() != Budget::Stop::None || !m_stop.empty());
    if (m_result.wasCutShort && m_budget.stopped() == Budget::Stop::None) {
        m_result.reasons.push_back(m_stop);
    }
}

} // namespace statewick::search
