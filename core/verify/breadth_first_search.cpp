#include "core/verify/breadth_first_search.h"

#include "core/base/phrase.h"
#include "core/runtime/machine/hot_path.h"
#include "core/verify/abstraction/skeleton.h"
#include "core/verify/freezing.h"
#include "core/verify/verifier.h"

namespace statewick::search {
namespace {

constexpr std::size_t fullBatch = 256;
/// A runaway takes as long as 10,000 other runs, and the first has already settled the verdict.
constexpr int mostRunaways = 20;

/// Most keys are a control state, perhaps a zone, and one word of variables. Once `work` is inlined at each
/// of these calls, its loops over the words of such a key are unrolled.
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

std::vector<std::size_t> numberGoals(const Definition& definition) {
    std::vector<std::size_t> goals;
    std::size_t last = Liveness::progress;
    for (const Definition::Rule& rule : definition.rules) {
        const bool isGoal =
            rule.kind == RuleKind::AlwaysPossible && !anyNode(definition, rule.condition->tree, readsEvent);
        goals.push_back(isGoal ? ++last : Liveness::progress);
    }
    return goals;
}

} // namespace

BreadthFirstSearch::BreadthFirstSearch(const std::shared_ptr<const Program>& program, Budget& limits,
                                       std::size_t memoBytes)
    : definition(program->definition()), budget(limits),
      generator(Machine(program), {abstraction::conditionsOfRules(definition), true}, budget),
      memo(generator, std::min(memoBytes, budget.mostBytes() / 32)), space(generator, generator.originKey()),
      goals(numberGoals(definition)), liveness(1 + (goals.empty() ? 0 : std::ranges::max(goals))),
      ruleStates(definition.rules.size(), noEntry), takenFrom(definition.transitions.size(), noEntry),
      m_mayRest(std::ranges::any_of(definition.states, &Definition::State::rests)), m_batch(fullBatch),
      m_batchKeys(fullBatch * generator.codec().width()) {
    for (int index = 0; std::cmp_less(index, definition.rules.size()); ++index) {
        if (std::string flaw = flawOfRule(*program, index); !flaw.empty()) {
            incompleteBecause.push_back(std::move(flaw));
        } else if (definition.rules[index].kind != RuleKind::Handled) {
            m_judged.push_back(index);
        }
    }
}

std::string flawOfRule(const Program& program, int index) {
    const Definition& definition = program.definition();
    const Definition::Rule& rule = definition.rules[index];
    if (rule.kind == RuleKind::Handled) {
        // Only an export that was edited can be like that.
        return program.findEvent(rule.event) >= 0
                   ? ""
                   : phrase("{} is about an event that is not declared; export the chart again",
                            nameOfRule(definition, index));
    }
    return anyNode(definition, rule.condition->tree, readsEvent)
               ? phrase("{} is judged at rest, where there is no event; keep what it needs in a variable",
                        nameOfRule(definition, index))
               : "";
}

void BreadthFirstSearch::run() {
    budget.bytesInUse = [this] { return space.bytes() + memo.bytes() + 2 * liveness.bytes(); };
    try {
        depth = -1;
        searchNewStates();
        searchWithReactions();
    } catch (const std::bad_alloc&) {
        // The graph may be half written, so liveness is dropped. The witnesses still hold.
        liveness = Liveness(1 + definition.rules.size());
        budget.stop(Budget::Stop::Memory);
    }

    incompleteBecause.insert(incompleteBecause.end(), generator.incompleteBecause().begin(),
                             generator.incompleteBecause().end());
    wasCutShort = budget.stopped() != Budget::Stop::None;
    if (wasCutShort) {
        incompleteBecause.push_back(space.explainStop(budget, generator));
    }
    budget.beginReporting();
}

void BreadthFirstSearch::searchNewStates() {
    const SuccessorGenerator::Visitor visit = [this] { return noteRun(); };
    std::uint32_t levelEnd = space.size();
    while (m_current < space.size() && m_runaways < mostRunaways && budget.spend()) {
        generator.load(space.keys()[m_current]);
        liveness.addState();
        judgeRules();
        expand(visit);
        if (generator.isIncomplete() || budget.stopped() != Budget::Stop::None) {
            liveness.markUnknown(m_current);
        }
        if (generator.mayReact()) {
            m_reactive.push_back(m_current);
        }
        if (++m_current == levelEnd) {
            storeBatch();
            levelEnd = space.size();
            depth += levelEnd > m_current ? 1 : 0;
        }
    }
    storeBatch();
}

/// This comes last, so that a way has reactions only if it needs them.
void BreadthFirstSearch::searchWithReactions() {
    const std::uint32_t next = m_current;
    const std::int64_t edgesBefore = edges;
    generator.tryReactions(true);
    hasTriedReactions = !m_reactive.empty();
    for (const std::uint32_t state : std::exchange(m_reactive, {})) {
        m_current = state;
        generator.load(space.keys()[state]);
        if (m_runaways < mostRunaways && budget.spend()) {
            expand([this] { return noteRun(); });
        }
        if (generator.isIncomplete() || m_runaways >= mostRunaways ||
            budget.stopped() != Budget::Stop::None) {
            liveness.markUnknown(state);
        }
    }
    storeBatch();
    m_current = next;
    edges = edgesBefore;
    searchNewStates();
}

void BreadthFirstSearch::judgeRules() {
    if (!generator.isAtRest()) {
        return;
    }
    if (generator.loaded().status != Status::Running ||
        (m_mayRest && isResting(definition, generator.loaded().bits))) {
        liveness.markLive(Liveness::progress, m_current);
    }
    for (const int index : m_judged) {
        const Definition::Rule& rule = definition.rules[index];
        const Node& condition = rule.condition->tree;
        if (rule.kind == RuleKind::AlwaysPossible) {
            if (generator.canBe(condition, true)) {
                liveness.markLive(goals[index], m_current);
            }
        } else if (ruleStates[index] == noEntry && generator.canBe(condition, rule.kind != RuleKind::Always,
                                                                   rule.kind != RuleKind::Possible)) {
            ruleStates[index] = m_current;
        }
    }
}

STATEWICK_HOT_PATH void BreadthFirstSearch::expand(const SuccessorGenerator::Visitor& visit) {
    const Words key = generator.key();
    withWidth(key.size(), [&](std::size_t width) { expandGroups(key.first(width), visit); });
}

void BreadthFirstSearch::expandGroups(Words key, const SuccessorGenerator::Visitor& visit) {
    const std::size_t groupCount = generator.groupCount();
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
        goesOn = generator.expand(group, visit);
        if (goesOn && !generator.isIncomplete() && !generator.mayReact()) {
            memo.keepGroup(group);
        }
    }
}

STATEWICK_OUT_OF_LINE void BreadthFirstSearch::noteFaultsAndRefusals() {
    for (const Fault& fault : generator.choices().faults) {
        if (std::ranges::none_of(faults, [&](const auto& seen) { return isSameFault(seen.what, fault); })) {
            faults.push_back({fault, m_current});
        }
    }
    // A runaway drops the event that it was about to take.
    if (generator.hasRunAway()) {
        ++m_runaways;
        return;
    }
    for (const Refusal& refusal : generator.observer().refusals) {
        if (refusal.rule < 0) {
            generator.observer().ignoreGuardGap(refusal.source, refusal.event);
        } else if (ruleStates[refusal.rule] == noEntry) {
            ruleStates[refusal.rule] = m_current;
        } else {
            continue;
        }
        refusals.push_back({refusal, m_current});
    }
}

STATEWICK_HOT_PATH bool BreadthFirstSearch::noteRun() {
    const RunObserver& observer = generator.observer();
    if (!generator.choices().faults.empty() || !observer.refusals.empty()) [[unlikely]] {
        noteFaultsAndRefusals();
    }
    for (const int transition : observer.taken) {
        takenFrom[transition] = takenFrom[transition] == noEntry ? m_current : takenFrom[transition];
    }
    edges += m_current > 0 && !observer.taken.empty() ? 1 : 0;
    const bool isAlwaysEnabled = generator.move().isAlwaysEnabled;
    if (generator.makesProgress() && isAlwaysEnabled) {
        liveness.markLive(Liveness::progress, m_current);
    }
    memo.noteRun();
    if (!generator.leadsElsewhere()) {
        return m_runaways < mostRunaways;
    }
    const std::span<std::uint32_t> target = nextKey(generator.codec().width());
    std::ranges::copy(generator.target(), target.begin());
    addToBatch(target, isAlwaysEnabled);
    return budget.stopped() == Budget::Stop::None;
}

/// Its faults, refusals and transitions were noted when its runs were made, in a state that came earlier.
bool BreadthFirstSearch::noteOutcome(Words key, const MoveMemo::Outcome& outcome) {
    edges += outcome.edges;
    if (outcome.makesProgress) {
        liveness.markLive(Liveness::progress, m_current);
    }
    for (Words rest = outcome.changes; !rest.empty(); rest = rest.subspan(1 + key.size())) {
        const std::span<std::uint32_t> target = nextKey(key.size());
        for (std::size_t word = 0; word < key.size(); ++word) {
            target[word] = key[word] ^ rest[1 + word];
        }
        addToBatch(target, rest.front() != 0);
    }
    return budget.stopped() == Budget::Stop::None;
}

std::span<std::uint32_t> BreadthFirstSearch::nextKey(std::size_t width) {
    return std::span(m_batchKeys).subspan(m_batchSize * width, width);
}

void BreadthFirstSearch::addToBatch(Words key, bool isAlwaysEnabled) {
    m_batch[m_batchSize] = {WordTable::hashOf(key), m_current, isAlwaysEnabled};
    if (++m_batchSize == fullBatch) {
        storeBatch();
    }
}

STATEWICK_OUT_OF_LINE STATEWICK_HOT_PATH void BreadthFirstSearch::storeBatch() {
    withWidth(generator.codec().width(), [this](std::size_t width) { storeBatchOfWidth(width); });
}

void BreadthFirstSearch::storeBatchOfWidth(std::size_t width) {
    const std::span<Successor> batch = std::span(m_batch).first(std::exchange(m_batchSize, 0));
    const bool hasZones = generator.codec().hasZones();
    // In passes of their own, the cache misses of many look-ups overlap.
    for (const Successor& successor : batch) {
        space.keys().prefetchSlot(successor.hash);
    }
    for (Successor& successor : batch) {
        successor.guess = space.keys().guess(successor.hash);
    }
    Words keys = m_batchKeys;
    for (const Successor& successor : batch) {
        const Words key = std::exchange(keys, keys.subspan(width)).first(width);
        const bool isGuessed =
            successor.guess != noEntry && WordTable::isSame(space.keys()[successor.guess], key);
        std::uint32_t state = isGuessed ? successor.guess : space.keys().find(key, successor.hash);
        if (state == noEntry && hasZones) {
            state = space.findSubsumer(key);
        }
        // The origin is not counted, for it has not started.
        if (state == noEntry && budget.allowsStates(space.size())) {
            state = space.add(key, successor.hash, successor.from);
            space.addSubsumer(state);
        }
        if (state == noEntry) {
            liveness.markUnknown(successor.from);
        } else if (successor.isAlwaysEnabled) {
            liveness.addEdge(successor.from, state);
        }
    }
}

} // namespace statewick::search
