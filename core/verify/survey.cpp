#include "core/verify/survey.h"

#include "core/base/phrase.h"
#include "core/runtime/machine/hot_path.h"

namespace statewick::search {
namespace {

constexpr std::size_t arrivalsAtOnce = 256;
/// Each takes as long as 10,000 other runs, and one has settled the verdict.
constexpr int mostRunaways = 20;

/// Most keys are a control, perhaps a zone, and one word of variables. Once `work` is inlined at each of
/// these calls, its loops over the words of such a key are unrolled.
template <class Work>
void withWidth(std::size_t width, Work work) {
    if (width == 2) {
        work(2);
    } else if (width == 3) {
        work(3);
    } else {
        work(width);
    }
}

std::vector<const Node*> conditionsOfRules(const Definition& definition) {
    std::vector<const Node*> conditions;
    for (const Definition::Rule& rule : definition.rules) {
        if (rule.condition) {
            conditions.push_back(&rule.condition->tree);
        }
    }
    return conditions;
}

std::vector<std::size_t> numberAims(const Definition& definition) {
    std::vector<std::size_t> aims;
    std::size_t last = Liveness::anyChange;
    for (const Definition::Rule& rule : definition.rules) {
        const bool isAim =
            rule.kind == RuleKind::AlwaysPossible && !anyPart(definition, rule.condition->tree, readsEvent);
        aims.push_back(isAim ? ++last : Liveness::anyChange);
    }
    return aims;
}

} // namespace

Survey::Survey(const std::shared_ptr<const Program>& program, Budget& limits, bool keepsAnswers,
               std::size_t memoBytes)
    : definition(program->definition()), budget(limits),
      explorer(Machine(program), {conditionsOfRules(definition), true, keepsAnswers}, budget),
      memo(explorer, std::min(memoBytes, budget.mostBytes() / 32)), space(explorer, explorer.originKey()),
      aims(numberAims(definition)), liveness(1 + (aims.empty() ? 0 : std::ranges::max(aims))),
      ruleStates(definition.rules.size(), noEntry), takenFrom(definition.transitions.size(), noEntry),
      m_arrivals(arrivalsAtOnce), m_arrivalKeys(arrivalsAtOnce * explorer.codec().width()) {
    for (int index = 0; std::cmp_less(index, definition.rules.size()); ++index) {
        const Definition::Rule& rule = definition.rules[index];
        if (rule.kind == RuleKind::Handled) {
            // Only an export that was edited can be like that.
            if (program->findEvent(rule.event) < 0) {
                reasons.push_back(phrase(
                    "rule {} is about an event that is not declared; export the chart again", index + 1));
            }
        } else if (anyPart(definition, rule.condition->tree, readsEvent)) {
            reasons.push_back(
                phrase("rule {} is judged at rest, where there is no event; keep what it needs in a variable",
                       index + 1));
        } else {
            m_judged.push_back(index);
        }
    }
}

void Survey::run() {
    budget.measure = [this] { return space.bytes() + memo.bytes() + 2 * liveness.bytes(); };
    const Explorer::Visitor visit = [this] { return noteRun(); };
    std::uint32_t levelEnd = 1;
    try {
        for (depth = -1; m_current < space.size() && m_runaways < mostRunaways && budget.spend();) {
            explorer.load(space.keys()[m_current]);
            liveness.addState();
            judgeRules();
            expand(visit);
            if (explorer.isOpen() || budget.stopped() != Budget::Stop::None) {
                liveness.markUnknown(m_current);
            }
            if (++m_current == levelEnd) {
                storeArrivals();
                levelEnd = space.size();
                depth += levelEnd > m_current ? 1 : 0;
            }
        }
        storeArrivals();
    } catch (const std::bad_alloc&) {
        // What was half noted cannot be trusted, but what was seen to happen can.
        liveness = Liveness(1 + definition.rules.size());
        budget.stop(Budget::Stop::Memory);
    }
    reasons.insert(reasons.end(), explorer.doubts().begin(), explorer.doubts().end());
    wasCutShort = budget.stopped() != Budget::Stop::None;
    if (wasCutShort) {
        reasons.push_back(space.explainStop(budget, explorer));
    }
    budget.beginReporting();
}

void Survey::judgeRules() {
    if (!explorer.isAtRest()) {
        return;
    }
    if (explorer.loaded().status != Status::Running) {
        liveness.markSafe(Liveness::anyChange, m_current);
    }
    for (const int index : m_judged) {
        const Definition::Rule& rule = definition.rules[index];
        const Node& condition = rule.condition->tree;
        if (rule.kind == RuleKind::AlwaysPossible) {
            if (explorer.canBe(condition, true)) {
                liveness.markSafe(aims[index], m_current);
            }
        } else if (ruleStates[index] == noEntry && explorer.canBe(condition, rule.kind != RuleKind::Always,
                                                                  rule.kind != RuleKind::Possible)) {
            ruleStates[index] = m_current;
        }
    }
}

STATEWICK_HOT_PATH void Survey::expand(const Explorer::Visitor& visit) {
    const Words key = explorer.key();
    withWidth(key.size(), [&](std::size_t width) { expandGroups(key.first(width), visit); });
}

void Survey::expandGroups(Words key, const Explorer::Visitor& visit) {
    const std::size_t groupCount = explorer.groupCount();
    bool goesOn = true;
    for (std::size_t group = 0; goesOn && group < groupCount; ++group) {
        if (memo.isEmpty(key, group)) {
            continue;
        }
        if (const std::optional<MoveMemo::Outcome> outcome = memo.recall(key, group)) {
            goesOn = noteOutcome(key, *outcome);
            continue;
        }
        memo.beginGroup(group);
        goesOn = explorer.expand(group, visit);
        if (goesOn && !explorer.isOpen()) {
            memo.keepGroup(group);
        }
    }
}

STATEWICK_OUT_OF_LINE void Survey::noteMishaps() {
    for (const Fault& fault : explorer.chooser().faults) {
        if (std::ranges::none_of(faults, [&](const auto& seen) { return isSameFault(seen.thing, fault); })) {
            faults.push_back({fault, m_current});
        }
    }
    // A runaway drops the event that it was about to take.
    if (explorer.hasRunAway()) {
        ++m_runaways;
        return;
    }
    for (const Refusal& refusal : explorer.watcher().refusals) {
        if (refusal.rule < 0) {
            explorer.watcher().ignoreGap(refusal.source, refusal.event);
        } else if (ruleStates[refusal.rule] == noEntry) {
            ruleStates[refusal.rule] = m_current;
        } else {
            continue;
        }
        refusals.push_back({refusal, m_current});
    }
}

STATEWICK_HOT_PATH bool Survey::noteRun() {
    const RunWatcher& watcher = explorer.watcher();
    if (!explorer.chooser().faults.empty() || !watcher.refusals.empty()) [[unlikely]] {
        noteMishaps();
    }
    for (const int transition : watcher.taken) {
        takenFrom[transition] = std::min(takenFrom[transition], m_current);
    }
    edges += m_current > 0 && !watcher.taken.empty() ? 1 : 0;
    const bool isCertain = explorer.move().isCertain;
    if (explorer.isLively() && isCertain) {
        liveness.markSafe(Liveness::anyChange, m_current);
    }
    memo.noteRun();
    if (!explorer.leadsElsewhere()) {
        return m_runaways < mostRunaways;
    }
    const std::span<std::uint32_t> target = nextKey(explorer.codec().width());
    std::ranges::copy(explorer.target(), target.begin());
    arrive(target, isCertain);
    return budget.stopped() == Budget::Stop::None;
}

/// Its faults, refusals and transitions were noted when its runs were made, in a state that came earlier.
bool Survey::noteOutcome(Words key, const MoveMemo::Outcome& outcome) {
    edges += outcome.edges;
    if (outcome.isLively) {
        liveness.markSafe(Liveness::anyChange, m_current);
    }
    for (Words rest = outcome.changes; !rest.empty(); rest = rest.subspan(1 + key.size())) {
        const std::span<std::uint32_t> target = nextKey(key.size());
        for (std::size_t word = 0; word < key.size(); ++word) {
            target[word] = key[word] ^ rest[1 + word];
        }
        arrive(target, rest.front() != 0);
    }
    return budget.stopped() == Budget::Stop::None;
}

std::span<std::uint32_t> Survey::nextKey(std::size_t width) {
    return std::span(m_arrivalKeys).subspan(m_arrived * width, width);
}

void Survey::arrive(Words key, bool isCertain) {
    m_arrivals[m_arrived] = {WordTable::hashOf(key), m_current, isCertain};
    if (++m_arrived == arrivalsAtOnce) {
        storeArrivals();
    }
}

STATEWICK_OUT_OF_LINE STATEWICK_HOT_PATH void Survey::storeArrivals() {
    withWidth(explorer.codec().width(), [this](std::size_t width) { storeArrivalsOf(width); });
}

void Survey::storeArrivalsOf(std::size_t width) {
    const std::span<Arrival> arrivals = std::span(m_arrivals).first(std::exchange(m_arrived, 0));
    const bool hasZones = explorer.codec().hasZones();
    // In passes of their own, the cache misses of many look-ups overlap.
    for (const Arrival& arrival : arrivals) {
        space.keys().expectSlot(arrival.hash);
    }
    for (Arrival& arrival : arrivals) {
        arrival.guess = space.keys().guess(arrival.hash);
    }
    Words keys = m_arrivalKeys;
    for (const Arrival& arrival : arrivals) {
        const Words key = std::exchange(keys, keys.subspan(width)).first(width);
        const bool isGuessed =
            arrival.guess != noEntry && WordTable::isSame(space.keys()[arrival.guess], key);
        std::uint32_t state = isGuessed ? arrival.guess : space.keys().find(key, arrival.hash);
        if (state == noEntry && hasZones) {
            state = space.findCover(key);
        }
        // The origin is not counted, for it has not started.
        if (state == noEntry && budget.allowsStates(space.size())) {
            state = space.add(key, arrival.hash, arrival.from);
            space.letCover(state);
        }
        if (state == noEntry) {
            liveness.markUnknown(arrival.from);
        } else if (arrival.isCertain) {
            liveness.addEdge(arrival.from, state);
        }
    }
}

} // namespace statewick::search
