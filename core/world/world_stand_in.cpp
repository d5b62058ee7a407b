#include "core/world/world_stand_in.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/tasks.h"

#include <algorithm>
#include <cmath>

namespace statewick::inline worlds {
namespace {

Input inputToSend(const Definition::Event& event, std::span<const Value> params) {
    Input input = Input::send(event.name);
    for (const Value& value : params) {
        input.arguments.push_back({event.params[input.arguments.size()].name, value});
    }
    return input;
}

} // namespace

WorldJoints jointsOf(const StandInPlan& plan, const WorldPlan& world) {
    WorldJoints joints;
    joints.reserve(world.templates.size());
    for (const AgentTemplate& each : world.templates) {
        Partnership& ofGame = joints.emplace_back(jointOf(plan, *each.program)).ofGame;
        std::ranges::fill(ofGame.answers, std::nullopt);
        ofGame.inputs.clear();
    }
    return joints;
}

WorldStandIn::WorldStandIn(std::shared_ptr<const StandInPlan> plan, std::shared_ptr<const WorldJoints> joints,
                           World& world)
    : StandIn(std::move(plan)), m_joints(std::move(joints)), m_world(world), m_blank(blankProgram()) {
    world.setGame(this);
}

void WorldStandIn::rejoin(const WorldPlan& plan) {
    m_joints = std::make_shared<const WorldJoints>(jointsOf(*this->plan(), plan));
}

void WorldStandIn::keep(World::Report report) {
    m_report.hasRunaway = m_report.hasRunaway || report.hasRunaway;
    if (std::ssize(m_report.faults) < bounds::faultsReported) {
        std::ranges::move(report.faults, std::back_inserter(m_report.faults));
    }
}

void WorldStandIn::start() {
    seed(m_world.snapshot().seed);
    m_world.seedOwnGenerator(derivedSeed(m_world.snapshot().seed, 2));
    if (Machine* own = gameToChange()) {
        own->start();
        state().copiedFromGame.assign(own->variables().begin(), own->variables().end());
    }
    play([this] { return m_world.start(); });
}

void WorldStandIn::play(const std::function<World::Report()>& call) {
    m_isPlaying = true;
    keep(call());
    exchange();
    m_isPlaying = false;
}

bool WorldStandIn::gameNeedsFrames() const {
    return !m_joints->empty() && m_joints->front().gameNeedsFrames;
}

bool WorldStandIn::agentsNeedFrames() const {
    return std::ranges::any_of(*m_joints, &Joint::chartNeedsFrames);
}

std::int64_t WorldStandIn::nextInstant() const {
    return std::max(std::min({nextOwnInstant(gameNeedsFrames()), m_world.nextDueTime(),
                              agentsNeedFrames() ? nextFrameAfter(now()) : never}),
                    now() + 1);
}

void WorldStandIn::goTo(std::int64_t instant) {
    play([this, instant] {
        advanceGameTo(instant, gameNeedsFrames());
        copyInputs();
        const bool endsAFrame = !agentsNeedFrames() || instant % frameMilliseconds == 0;
        return isStopped() ? World::Report() : m_world.advance(instant - now(), endsAFrame);
    });
}

void WorldStandIn::tellAgent(const Value& name, const Input& input) {
    if (const int agent = isStopped() ? noAgent : m_world.roster().find(name.text()); agent != noAgent) {
        keep(m_world.apply(agent, input));
    }
}

void WorldStandIn::copyInputs() {
    std::vector<Value>& copied = state().copiedFromGame;
    if (!game() || std::ranges::equal(copied, game()->variables())) {
        return;
    }
    const Roster& roster = m_world.roster();
    std::vector<Letter> changes;
    for (int agent = 0; agent < roster.size(); ++agent) {
        for (const auto& [own, other] : jointOfAgent(agent).ofChart.inputs) {
            const Definition::Field& input = roster.templateOf(agent).definition().variables[own];
            if (const Value& value = game()->variables()[other];
                roster.isAlive(agent) && input.input == InputKind::Always && value != copied[other]) {
                changes.push_back({roster.nameOf(agent), Input::set(input.name, value)});
            }
        }
    }
    copied.assign(game()->variables().begin(), game()->variables().end());
    for (const Letter& change : changes) {
        tellAgent(change.recipient, change.input);
    }
}

void WorldStandIn::exchange() {
    int tasksEnded = 0;
    int rounds = 0;
    std::int64_t letters = 0;
    while (!isStopped()) {
        copyInputs();
        letters += std::ssize(m_letters);
        if (rounds > bounds::roundsAtOneInstant || letters > bounds::requestsAtOneInstant) {
            report(Fault::Kind::Runaway,
                   phrase("runaway: the stand-in and the agents answer each other without end"));
            break;
        }
        if (!m_letters.empty()) {
            ++rounds;
            for (const Letter& letter : std::exchange(m_letters, {})) {
                tellAgent(letter.recipient, letter.input);
                copyInputs();
            }
            continue;
        }
        const std::optional<RunningTask> task = takeDueTask(tasksEnded, m_world.roster().size());
        if (!task) {
            break;
        }
        rounds = 0;
        const int agent = m_world.roster().find(task->agent.text());
        const Machine& machine = agent == noAgent ? m_blank : m_world.roster()[agent].machine;
        const std::vector<Ongoing::Task>& running = machine.ongoing().tasks;
        if (const auto found = std::ranges::find(running, task->id, &Ongoing::Task::id);
            found != running.end()) {
            tellAgent(task->agent, inputToFinish(machine, found - running.begin(), !task->fails));
        }
    }
    m_letters.clear();
}

void WorldStandIn::joining(int agent, Machine& machine) {
    for (const auto& [own, other] : jointOfAgent(agent).ofChart.inputs) {
        machine.set(machine.program().definition().variables[own].name, game()->variables()[other]);
    }
}

void WorldStandIn::removing(int agent) {
    const Roster& roster = m_world.roster();
    if (onLeaving) {
        onLeaving(agent);
    }
    state().tasks.dropAllOf(roster.nameOf(agent));
    if (roster[agent].bornAt == 0) {
        departed.insert_or_assign(std::string(roster.nameOf(agent).text()), roster[agent].machine);
    }
}

Observer* WorldStandIn::observerOf(int agent) {
    return observers.empty() ? nullptr : observers[m_world.roster().templateIndexOf(agent)];
}

std::optional<Value> WorldStandIn::answer(int agent, int query) {
    const std::optional<Node>& partner = jointOfAgent(agent).ofChart.answers[query];
    Random copy = luck();
    std::optional<Rehearsal> rehearsal;
    if (!m_isPlaying && !isRehearsing()) {
        rehearsal.emplace(*this, copy);
    }
    return partner ? ask(*gameToChange(), *partner, *this) : std::nullopt;
}

void WorldStandIn::hearCommand(int agent, int function, std::span<const Value> arguments) {
    if (const Partnership::Event& event = jointOfAgent(agent).ofChart.events[function]; event.index >= 0) {
        tellGame(event, arguments, m_world.roster().nameOf(agent));
    }
}

void WorldStandIn::hearTask(int agent, Machine& machine, Host& host, TaskId task, int function,
                            std::span<const Value> arguments) {
    hearCommand(agent, function, arguments);
    if (const std::optional<Joint::Task>& timing = jointOfAgent(agent).tasks[function]) {
        Asker asker(*this,
                    [&host](int query, std::span<const Value> given) { return host.query(query, given); });
        beginTask(*timing, machine, asker, {0, m_world.roster().nameOf(agent), task, false}, arguments);
    }
}

void WorldStandIn::command(int function, std::span<const Value> arguments) {
    const Roster& roster = m_world.roster();
    std::vector<Value> params;
    // Letters past the limit would only fill the memory, since they end the run.
    for (int agent = 0; agent < roster.size() && std::ssize(m_letters) <= bounds::requestsAtOneInstant;
         ++agent) {
        if (const Partnership::Event& event = jointOfAgent(agent).ofGame.events[function];
            roster.isAlive(agent) && event.index >= 0) {
            const Definition& chart = roster.templateOf(agent).definition();
            arrangeArguments(event, chart, arguments, params);
            m_letters.push_back({roster.nameOf(agent), inputToSend(chart.events[event.index], params)});
        }
    }
}

void WorldStandIn::message(int event, const Value& recipient, std::span<const Value> params) {
    m_letters.push_back({recipient, inputToSend(plan()->game->definition().events[event], params)});
}

Result<Value> WorldStandIn::sum(const Formula::Reading& reading) {
    const Roster& roster = m_world.roster();
    const int wanted = roster.plan().findTemplate(reading.subject);
    double total = 0;
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (roster.isAlive(agent) && roster.templateIndexOf(agent) == wanted) {
            const Result<Value> part =
                reading.node.op == Op::Literal ? reading.node.literal : m_world.evaluate(agent, reading.node);
            if (!part) {
                return part.error();
            }
            total += part->asFloat();
        }
    }
    if (reading.node.type == Type::Float) {
        return Value(total);
    }
    if (std::abs(total) > std::numeric_limits<std::int32_t>::max()) {
        return Error{phrase("this sum is too large for an int; multiply its parts by 1.0")};
    }
    return Value(static_cast<std::int32_t>(total));
}

Result<Value> WorldStandIn::read(const Formula::Reading& reading) {
    using Kind = Formula::Reading::Kind;
    if (reading.kind < Kind::Agent) {
        return readOwn(reading);
    }
    if (reading.kind == Kind::Sum) {
        return sum(reading);
    }
    const int agent = m_world.roster().find(reading.subject);
    if (reading.kind == Kind::Alive) {
        return Value(agent != noAgent);
    }
    if (agent != noAgent) {
        return m_world.evaluate(agent, reading.node);
    }
    const auto found = departed.find(reading.subject);
    return found == departed.end() ? Error{phrase("the world has no agent {}", quote(reading.subject))}
                                   : found->second.evaluate(reading.node, nullptr);
}

Result<Value> WorldStandIn::compute(const Formula& formula) {
    const Result<Node> tree =
        withReadings(formula, [this](const Formula::Reading& reading) { return read(reading); });
    Asker asker(*this, {});
    return tree ? m_blank.evaluateInPlace(*tree, &asker) : tree.error();
}

} // namespace statewick::inline worlds
