// The part of EditorLink that follows the machines and tells the editor of them.
#include "core/runtime/link/link.h"

#include "core/runtime/definition/engine_json.h"

#include <algorithm>
#include <charconv>

namespace statewick {
namespace {

void appendToList(std::string& list, std::int64_t number) {
    char digits[24] = {','};
    list.append(digits, std::to_chars(digits + 1, std::end(digits), number).ptr);
}

} // namespace

/// Tells the link when its machine hits a breakpoint.
class EditorLink::Tripwire : public Observer {
public:
    Tripwire(EditorLink& link, GameMachine& machine, std::shared_ptr<const Breakpoints> breakpoints)
        : m_link(link), m_machine(machine), m_breakpoints(std::move(breakpoints)) {
        watchesValues = false;
    }

private:
    void eventTaken(Event event, std::span<const Value> /*params*/, bool /*wasRaised*/) override {
        if (event.kind == Event::Kind::Declared) {
            pass(m_breakpoints->events, m_machine.definition().events[event.index].name);
        }
    }
    void transitionTaken(int transition) override {
        pass(m_breakpoints->transitions, m_machine.definition().transitions[transition].id);
    }
    void stateEntered(StateIndex state) override {
        pass(m_breakpoints->states, m_machine.definition().states[state].id);
    }

    void pass(const Names& stops, const std::string& name) {
        if (stops.contains(name)) {
            m_link.stopAt(m_machine);
        }
    }

    EditorLink& m_link;
    GameMachine& m_machine;
    std::shared_ptr<const Breakpoints> m_breakpoints;
};

EditorLink::EditorLink(std::unique_ptr<LinkTransport> transport, const LinkOptions& options)
    : m_channel(std::move(transport),
                Json::Object{{"type", "hello"},
                             {"version", link_protocol::version},
                             {"game", options.name},
                             {"token", options.token},
                             {"canPause", options.onPause != nullptr}},
                [this] { forgetEditor(); }),
      m_onPause(options.onPause) {
    m_isTheOnlyOne = MachineCensus::get().addListener(*this);
}

EditorLink::~EditorLink() {
    // What the hook refers to may be gone by now.
    m_onPause = nullptr;
    if (isConnected()) {
        tellOfWatched();
        tellOfTrouble();
        m_channel.flush();
    }
    m_channel.close();
    MachineCensus::get().removeListener(*this);
}

void EditorLink::poll() {
    if (!m_isTheOnlyOne || std::exchange(m_isPolling, true)) {
        return;
    }
    const bool wasConnected = isConnected();
    m_channel.receive([this](const Json& message) { obey(message); });
    if (!wasConnected && isConnected()) {
        hurry();
    }
    if (m_hit) {
        setPaused(true);
    }
    catchUpOnEdits();
    m_isTimeToTell = !m_isTimeToTell;
    // While the editor is behind, what it would hear waits in the machines, and only the latest is told.
    if ((m_isTimeToTell || m_hit || !m_faults.empty()) && (m_channel.flush() || !isConnected())) {
        tellOfWatched();
        visitSome();
        tellOfTrouble();
    }
    m_channel.flush();
    m_isPolling = false;
}

void EditorLink::added(GameMachine& machine) {
    m_known.push_back({.machine = &machine,
                       .number = ++m_lastNumber,
                       .moves = machine.m_machine.state().moves,
                       .movedAt = machine.now()});
    equip(m_known.back());
    if (!m_edits.empty() || !m_successors.empty()) {
        m_madeSinceAnEdit.push_back(&machine);
    }
}

void EditorLink::removed(GameMachine& machine) {
    if (m_watched == &machine) {
        tellOfWatched();
        m_watched = nullptr;
    }
    if (const auto fault = std::ranges::find(m_faults, &machine, &decltype(m_faults)::value_type::first);
        fault != m_faults.end()) {
        tellOfFault(machine, fault->second);
        m_faults.erase(fault);
    }
    m_hit = m_hit == &machine ? nullptr : m_hit;
    std::erase(m_madeSinceAnEdit, &machine);
    Known& known = knownOf(machine);
    if (known.program) {
        m_gone.emplace_back(known.number);
    }
    std::swap(known, m_known.back());
    m_known.pop_back();
}

void EditorLink::faulted(GameMachine& machine, const std::string& message) {
    constexpr std::size_t mostWaiting = 100;
    if (m_faults.size() < mostWaiting && !std::exchange(knownOf(machine).hasFaulted, true)) {
        m_faults.emplace_back(&machine, message);
    }
}

void EditorLink::stopAt(GameMachine& machine) {
    const std::scoped_lock locked(MachineCensus::get().lock());
    m_hit = m_hit || m_isPaused ? m_hit : &machine;
}

void EditorLink::equip(Known& known) {
    // For a machine that is recorded only because the editor asks.
    constexpr int recordingLimit = 2000;
    GameMachine& machine = *known.machine;
    if (machine.m_machine.isInCall()) {
        return;
    }
    known.settings = m_settings;
    const auto breakpoints = std::ranges::find_if(m_breakpoints, [&](const auto& each) {
        return each->chart == machine.definition().id &&
               (each->machine == 0 || each->machine == known.number);
    });
    known.tripwire = breakpoints == m_breakpoints.end()
                         ? nullptr
                         : std::make_unique<Tripwire>(*this, machine, *breakpoints);
    machine.m_machine.setObserver(known.tripwire.get());
    const bool isWanted = known.tripwire || m_recordsAll || &machine == m_watched;
    if (isWanted && !machine.m_recorder) {
        machine.m_recorder =
            std::make_unique<MachineRecorder>(machine.m_machine, machine.m_self, recordingLimit);
    } else if (!isWanted && machine.m_recorder && !machine.m_recorder->isKept) {
        machine.m_recorder.reset();
    }
}

void EditorLink::visitSome() {
    constexpr std::size_t fewest = 64;
    const std::size_t times = m_hurriedTimesLeft > 0 ? timesInAHurriedRound : timesInARound;
    m_hurriedTimesLeft -= m_hurriedTimesLeft > 0 ? 1 : 0;
    News news;
    const std::size_t share = (std::max)(fewest, (m_known.size() + times - 1) / times);
    for (std::size_t left = (std::min)(share, m_known.size()); left > 0; --left) {
        m_nextToVisit = m_nextToVisit < m_known.size() ? m_nextToVisit : 0;
        visit(m_known[m_nextToVisit++], news);
    }
    tell(std::move(news));
    if (!m_gone.empty()) {
        m_channel.send(Json::Object{{"type", "gone"}, {"list", std::exchange(m_gone, {})}});
    }
}

void EditorLink::tell(News news) {
    if (!news.machines.empty()) {
        m_channel.send(Json::Object{{"type", "machines"}, {"list", std::move(news.machines)}});
    }
    if (!news.states.empty()) {
        news.states.front() = '[';
        m_channel.sendLine(R"({"type":"states","list":)" + news.states + "]}");
    }
}

void EditorLink::visit(Known& known, News& news) {
    // A machine that stays where it is says so this often, by its own clock.
    constexpr std::int64_t reminderMilliseconds = 1000;
    const Machine& machine = known.machine->m_machine;
    const bool hasMoved = std::exchange(known.moves, machine.state().moves) != machine.state().moves;
    known.movedAt = hasMoved ? machine.now() : known.movedAt;
    if (!isConnected()) {
        return;
    }
    const bool isNew = known.program != machine.sharedProgram();
    if (isNew) {
        introduce(known, news);
    }
    if (known.settings != m_settings) {
        equip(known);
    }
    if (isNew || hasMoved || machine.now() - known.toldAt >= reminderMilliseconds) {
        const auto forEachLeaf = [&machine](const auto& take) {
            machine.state().bits.forEach(rootState, machine.program().definition().tree.size(), take,
                                         &machine.program().leaves());
        };
        int count = 0;
        forEachLeaf([&count](StateIndex) { ++count; });
        appendToList(news.states, known.number);
        appendToList(news.states, machine.now() - known.movedAt);
        appendToList(news.states, count);
        forEachLeaf([&news](StateIndex leaf) { appendToList(news.states, leaf); });
        known.toldAt = machine.now();
    }
}

void EditorLink::introduce(Known& known, News& news) {
    known.program = known.machine->m_machine.sharedProgram();
    const Program& base = known.program->base();
    int& chart = m_chartsByProgram[base.weak_from_this()];
    if (chart == 0) {
        const auto [told, isNew] = m_chartsByExport.try_emplace(
            writeEngineJson(base.definition()), static_cast<int>(m_chartsByExport.size()) + 1);
        chart = told->second;
        if (isNew) {
            m_channel.send(Json::Object{{"type", "chart"}, {"chart", chart}, {"export", told->first}});
        }
    }
    news.machines.emplace_back(
        Json::Array{known.number, chart, known.program->variantName(), known.machine->m_self.text()});
}

int EditorLink::mention(const GameMachine& machine) {
    News news;
    visit(knownOf(machine), news);
    tell(std::move(news));
    return knownOf(machine).number;
}

void EditorLink::tellOfWatched() {
    if (!m_watched || m_watched->m_machine.isInCall()) {
        return;
    }
    const int number = mention(*m_watched);
    // The game may have stopped its recording.
    if (!m_watched->m_recorder) {
        equip(knownOf(*m_watched));
    }
    if (MachineRecorder::Unsent unsent = m_watched->m_recorder->takeUnsent(); !unsent.text.empty()) {
        m_channel.send(Json::Object{{"type", "lines"},
                                    {"machine", number},
                                    {"text", std::move(unsent.text)},
                                    {"whole", unsent.isWhole}});
    }
}

void EditorLink::tellOfFault(GameMachine& machine, const std::string& message) {
    const int number = mention(machine);
    m_channel.send(Json::Object{
        {"type", "fault"}, {"machine", number}, {"message", message}, {"recording", machine.recording()}});
}

void EditorLink::tellOfTrouble() {
    if (const GameMachine* hit = std::exchange(m_hit, nullptr)) {
        m_channel.send(Json::Object{{"type", "hit"}, {"machine", mention(*hit)}});
    }
    // One at a time, since each may bring a whole recording.
    while (!m_faults.empty() && isConnected() && m_channel.flush()) {
        tellOfFault(*m_faults.front().first, m_faults.front().second);
        m_faults.erase(m_faults.begin());
    }
}

} // namespace statewick
