// The part of EditorLink that does what the editor asks.
#include "core/runtime/game/reload.h"
#include "core/runtime/link/link.h"

#include <algorithm>

namespace statewick {
namespace {

using link_protocol::member;

/// JSON does not tell a string from an agent, so the declaration decides. The machine refuses what suits
/// none.
Value valueFromEditor(const Json& json, std::string_view name, const std::vector<Definition::Field>& fields) {
    const auto field = std::ranges::find(fields, name, &Definition::Field::name);
    return valueFromJson(json, field == fields.end() ? Type::Bool : field->type).value_or(Value::nobody());
}

} // namespace

void EditorLink::obey(const Json& message) {
    const std::string& type = member(message, "type").text();
    const int machine = member(message, "machine").toInt().value_or(0);
    if (type == "record") {
        m_recordsAll = member(message, "all").isTrue();
        ++m_settings;
        hurry();
    } else if (type == "breakpoints") {
        setBreakpoints(member(message, "list"));
    } else if (type == "watch") {
        watch(machine);
    } else if (type == "pause") {
        setPaused(member(message, "paused").isTrue());
    } else if (type == "reload") {
        edit(message);
    } else if (m_watched && machine == knownOf(*m_watched).number) {
        actOn(*m_watched, message);
    }
}

void EditorLink::setBreakpoints(const Json& list) {
    const auto namesIn = [](const Json& texts) {
        Names names;
        std::ranges::transform(texts.items(), std::inserter(names, names.end()), &Json::text);
        return names;
    };
    m_breakpoints.clear();
    for (const Json& each : list.items()) {
        m_breakpoints.push_back(std::make_shared<const Breakpoints>(
            Breakpoints{member(each, "chart").text(), member(each, "machine").toInt().value_or(0),
                        namesIn(member(each, "states")), namesIn(member(each, "transitions")),
                        namesIn(member(each, "events"))}));
    }
    ++m_settings;
    hurry();
    // At once, or a machine would stop at one that is gone.
    for (Known& known : m_known) {
        if (known.machine->m_recorder) {
            equip(known);
        }
    }
}

void EditorLink::setPaused(bool isPaused) {
    if (std::exchange(m_isPaused, isPaused) != isPaused) {
        m_channel.send(Json::Object{{"type", "paused"}, {"paused", isPaused}});
        if (m_onPause) {
            m_onPause(isPaused);
        }
    }
}

void EditorLink::watch(int number) {
    const auto found = std::ranges::find(m_known, number, &Known::number);
    if (GameMachine* before = std::exchange(m_watched, found == m_known.end() ? nullptr : found->machine)) {
        before->m_extras.edit().overrides.clear();
        if (before->m_recorder) {
            before->m_recorder->dropUnsent();
        }
        equip(knownOf(*before));
    }
    if (m_watched) {
        equip(knownOf(*m_watched));
    }
}

void EditorLink::edit(const Json& message) {
    // A reload ends the recording.
    tellOfWatched();
    hurry();
    const std::pair chart(member(message, "chart").text(), member(message, "name").text());
    const Result<std::shared_ptr<const Program>> newer = loadProgram(member(message, "export").text());
    const Result<Machine::Losses> moved =
        newer ? moveOn(ChartReload::machinesOf(chart.first, chart.second), *newer) : newer.error();
    if (moved) {
        // The game goes on making machines from a chart under the name that it had before a renaming.
        for (auto& [edited, program] : m_edits) {
            program =
                edited.first == chart.first && program->definition().name == chart.second ? *newer : program;
        }
        m_edits[chart] = *newer;
        for (auto& [older, program] : m_successors) {
            program = program->definition().id == chart.first && program->definition().name == chart.second
                          ? *newer
                          : program;
        }
    }
    constexpr std::size_t mostTold = 100;
    Machine::Losses losses = moved ? *moved : Machine::Losses();
    losses.resize((std::min)(losses.size(), mostTold));
    m_channel.send(Json::Object{{"type", "reloaded"},
                                {"chart", chart.first},
                                {"losses", Json::strings(losses)},
                                {"error", moved ? "" : moved.error().message}});
}

Result<Machine::Losses> EditorLink::moveOn(const std::vector<GameMachine*>& machines,
                                           const std::shared_ptr<const Program>& newer) {
    decltype(m_successors) moved;
    for (const GameMachine* machine : machines) {
        moved[machine->m_machine.program().base().weak_from_this()] = newer;
    }
    Result<Machine::Losses> losses = ChartReload::move(machines, newer);
    if (losses) {
        moved.merge(m_successors);
        std::erase_if(moved, [](const auto& entry) { return entry.first.expired(); });
        m_successors = std::move(moved);
    }
    return losses;
}

void EditorLink::catchUpOnEdits() {
    std::map<std::shared_ptr<const Program>, std::vector<GameMachine*>> behind;
    for (GameMachine* machine : std::exchange(m_madeSinceAnEdit, {})) {
        const auto edited = m_edits.find({machine->definition().id, machine->definition().name});
        const Program& own = machine->m_machine.program().base();
        const auto successor = m_successors.find(own.weak_from_this());
        const std::shared_ptr<const Program> newer = edited != m_edits.end()           ? edited->second
                                                     : successor != m_successors.end() ? successor->second
                                                                                       : nullptr;
        if (newer && newer.get() != &own) {
            behind[newer].push_back(machine);
        }
    }
    if (behind.empty()) {
        return;
    }
    // A reload may destroy machines, so the other charts wait for the next poll.
    const auto first = behind.extract(behind.begin());
    for (const auto& [program, machines] : behind) {
        std::ranges::copy(machines, std::back_inserter(m_madeSinceAnEdit));
    }
    static_cast<void>(moveOn(first.mapped(), first.key()));
}

void EditorLink::actOn(GameMachine& machine, const Json& message) {
    const std::string& type = member(message, "type").text();
    const Definition& definition = machine.definition();
    const auto found = std::ranges::find(definition.states.begin() + 1, definition.states.end(),
                                         member(message, "state").text(), &Definition::State::id);
    const auto state = static_cast<StateIndex>(found - definition.states.begin());
    if (type == "send") {
        std::vector<NamedValue> params;
        for (const Json::Member& param : member(message, "params").members()) {
            params.push_back({param.key, valueFromEditor(param.value, param.key, definition.params)});
        }
        machine.send(member(message, "event").text(), params);
    } else if (type == "set") {
        const std::string& variable = member(message, "variable").text();
        machine.set(variable, valueFromEditor(member(message, "value"), variable, definition.variables));
    } else if (type == "step") {
        machine.step();
    } else if (type == "jump" && found != definition.states.end()) {
        machine.jump(definition.tree.path(state));
    } else if (type == "finish") {
        const std::vector<Ongoing::Task>& running = machine.m_machine.ongoing().tasks;
        if (const auto run = std::ranges::find(running, state, &Ongoing::Task::state); run != running.end()) {
            const Task task = machine.m_extras.edit().tasks[run->id];
            member(message, "succeeded").isTrue() ? task.succeed() : task.fail();
        }
    } else if (type == "override") {
        machine.m_machine.endQuiet();
        machine.m_extras.edit().overrides.clear();
        for (const Definition::HostFunction& query : definition.host) {
            if (const Json* answer = member(message, "answers").find(query.name); answer && query.result) {
                machine.m_extras.edit().overrides[query.name] =
                    valueFromJson(*answer, query.result->type).value_or(Value::nobody());
            }
        }
    } else if (type == "resync" && machine.m_recorder) {
        machine.m_recorder->inputNothing();
        machine.m_recorder->lose();
    }
}

void EditorLink::forgetEditor() {
    m_recordsAll = false;
    m_breakpoints.clear();
    m_hit = nullptr;
    m_chartsByExport.clear();
    m_chartsByProgram.clear();
    m_gone.clear();
    m_edits.clear();
    watch(0);
    for (Known& known : m_known) {
        known.program = nullptr;
        known.hasFaulted =
            std::ranges::count(m_faults, known.machine, &decltype(m_faults)::value_type::first) > 0;
        equip(known);
    }
    setPaused(false);
}

} // namespace statewick
