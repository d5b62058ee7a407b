#include "core/debug/debug_session.h"

namespace statewick::inline analysis {
namespace {

/// A rewind replays about this many inputs and stops at most.
constexpr double stopsBetweenCheckpoints = 1000;
constexpr std::size_t bytesOfAnItem = 2 * sizeof(Envelope);

} // namespace

std::size_t bytesOfMachine(const Machine& machine) {
    std::size_t bytes = sizeof(machine) + sizeof(Pending) +
                        (machine.queue().size() + machine.timers().size()) * bytesOfAnItem +
                        static_cast<std::size_t>(machine.program().bitCount()) / 8;
    const Ongoing& ongoing = machine.ongoing();
    bytes += sizeof(ongoing) + std::span(ongoing.cooldowns).size_bytes() +
             std::span(ongoing.clocks).size_bytes() + std::span(ongoing.tasks).size_bytes() +
             std::span(ongoing.paused).size_bytes();
    for (const Value& value : machine.variables()) {
        bytes += sizeof(value) + value.text().size();
    }
    return bytes;
}

DebugSession::DebugSession(std::shared_ptr<const Program> program, Journal::Limits limits,
                           const std::shared_ptr<const StandInPlan>& standIn)
    : Session(limits), m_program(std::move(program)),
      m_simulation(m_program, [this](LogRow row) { keepRow(std::move(row)); }) {
    m_simulation.setReporting({.hasCalls = false, .hasAllFaults = false});
    if (standIn) {
        m_simulation.useStandIn(standIn);
    }
    journalToWrite().addCheckpoint(snapshot());
}

void DebugSession::setProgram(std::shared_ptr<const Program> program) {
    m_program = std::move(program);
    applyPendingEdit();
}

void DebugSession::followEdit(std::shared_ptr<const Program> program) {
    m_program = std::move(program);
    extend(std::array{Input::edit(m_program)}, StopAt::End);
}

bool DebugSession::isIdle(const Input& input) const {
    // A game gives its answers and inputs afresh in every frame.
    const bool isOfEachFrame = input.kind == Input::Kind::Stub || input.kind == Input::Kind::Set ||
                               input.kind == Input::Kind::Roll || !input.during.empty();
    return Session::isIdle(input) || (isOfEachFrame && m_simulation.playsARecording());
}

void DebugSession::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints.setBreakpoints(std::move(breakpoints));
    primeBreakpoints();
}

const Simulation::Snapshot& DebugSession::oldestSnapshot() const {
    return std::any_cast<const Simulation::Snapshot&>(
        journal().checkpointFor(journal().firstInput()).snapshot.content);
}

void DebugSession::keepRow(LogRow row) {
    const Machine& machine = m_simulation.machine();
    const std::int64_t lastStop = m_simulation.tracker().stopNumber();
    const std::int64_t firstStop = lastStop - row.microsteps;
    journalToWrite().addRow({std::move(row),
                             machine.sharedProgram(),
                             machine.activeLeaves(),
                             {machine.variables().begin(), machine.variables().end()}},
                            firstStop, lastStop);
}

Session::Played DebugSession::play(const Input& input, const Playing& playing) {
    const auto watch = [&](std::int64_t number, const Stop& stop) {
        if (std::optional<std::string> reason =
                playing.onHit ? m_breakpoints.match(m_simulation, stop) : std::nullopt) {
            playing.onHit(number, {std::move(*reason)});
        }
        return number == playing.lastStop;
    };
    if (playing.onHit || playing.lastStop != Moment::whole) {
        m_simulation.tracker().onStop = [&watch](const Stop& stop) { return watch(stop.number, stop); };
    }
    m_simulation.setQuiet(playing.isQuiet);
    const bool hasFault = !m_simulation.apply(input).faults.empty();
    m_simulation.tracker().onStop = nullptr;
    watch(Moment::whole, {});
    const std::int64_t stops = m_simulation.tracker().stopNumber() - 1;
    return {hasFault, m_simulation.machine().isPaused(), stops,
            static_cast<double>(1 + stops) / stopsBetweenCheckpoints};
}

Journal::Snapshot DebugSession::snapshot() const {
    Simulation::Snapshot taken = m_simulation.snapshot();
    const std::size_t items = taken.rolls.size() + m_simulation.definition().host.size();
    const Machine* game = m_simulation.standIn() ? m_simulation.standIn()->game() : nullptr;
    const std::size_t bytes = sizeof(taken) + bytesOfMachine(taken.machine) +
                              (game ? bytesOfMachine(*game) : 0) + items * bytesOfAnItem +
                              std::span(taken.waiting.all()).size_bytes();
    return {std::move(taken), bytes};
}

void DebugSession::returnTo(const Journal::Snapshot& snapshot) {
    m_simulation.returnTo(std::any_cast<const Simulation::Snapshot&>(snapshot.content));
}

std::optional<Input> DebugSession::pendingEdit() {
    return isOnNewestVersion() ? std::nullopt : std::optional(Input::edit(m_program));
}

} // namespace statewick::inline analysis
