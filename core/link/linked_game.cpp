#include "core/link/linked_game.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/game/game_machine.h"
#include "core/runtime/link/link_protocol.h"

#include <algorithm>

namespace statewick::inline linking {
namespace {

using link_protocol::member;

constexpr std::size_t mostMachines = 200'000;
constexpr std::size_t mostChartBytes = std::size_t{256} << 20;
constexpr std::size_t mostFaultBytes = std::size_t{64} << 20;

/// It takes as long wherever they differ.
bool isSameToken(std::string_view given, std::string_view wanted) {
    unsigned difference = given.size() == wanted.size() ? 0 : 1;
    for (std::size_t at = 0; at < std::min(given.size(), wanted.size()); ++at) {
        difference |= static_cast<unsigned char>(given[at] ^ wanted[at]);
    }
    return difference == 0;
}

/// On one line, and short enough for a row of a list or a terminal.
std::string plainText(const Json& json, int mostCharacters) {
    const std::string& text = json.text();
    std::string plain;
    for (std::size_t offset = 0; offset < text.size() && mostCharacters-- > 0;) {
        const std::size_t begin = offset;
        const char32_t point = nextCodePoint(text, offset);
        plain += point < ' ' || (point >= 0x7F && point < 0xA0) ? " " : text.substr(begin, offset - begin);
    }
    return plain;
}

constexpr int longestName = 80;
constexpr int longestSentence = 600;

} // namespace

bool LinkedMachine::hasEnded() const {
    return leaves.size() == 1 && definition().kindOf(leaves[0]) == StateKind::Final &&
           definition().tree.parent(leaves[0]) == rootState;
}

LinkedGame::LinkedGame(std::string token, Listener& listener, std::function<void(std::string_view)> send)
    : m_token(std::move(token)), m_listener(listener), m_send(std::move(send)) {}

const LinkedMachine* LinkedGame::find(int machine) const {
    const auto found = m_machines.find(machine);
    return found == m_machines.end() ? nullptr : &found->second;
}

std::chrono::seconds LinkedGame::silence() const {
    return std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - m_heardAt);
}

std::optional<std::string> LinkedGame::take(std::string_view line) {
    const std::optional<Json> message = link_protocol::parseMessage(line);
    Complaint complaint;
    if (!m_isGreeted) {
        complaint = message && member(*message, "type").text() == "hello" ? greet(*message)
                                                                          : phrase("it is not a game");
    } else {
        complaint = message ? follow(member(*message, "type").text(), *message)
                            : phrase("it sent what is no message");
    }
    if (complaint) {
        send("refused", {{"message", *complaint}});
    }
    ++m_revision;
    m_heardAt = std::chrono::steady_clock::now();
    return complaint;
}

LinkedGame::Complaint LinkedGame::greet(const Json& hello) {
    m_name = plainText(member(hello, "game"), longestName);
    if (const int version = member(hello, "version").toInt().value_or(0); version != link_protocol::version) {
        return version > link_protocol::version
                   ? phrase("the game's link has version {}, and Statewick's has {}; get a newer Statewick",
                            version, link_protocol::version)
                   : phrase("the game's link has version {}, and Statewick's has {}; export the runtime into "
                            "the game again",
                            version, link_protocol::version);
    }
    if (!m_token.empty() && !isSameToken(member(hello, "token").text(), m_token)) {
        return phrase("the game's token is wrong; give its link the one that Statewick shows");
    }
    m_isGreeted = true;
    m_canPause = member(hello, "canPause").isTrue();
    send("welcome", {{"version", link_protocol::version}});
    m_listener.greeted(*this);
    return std::nullopt;
}

/// A message of an unknown type is passed over, and so is one about an unknown machine.
LinkedGame::Complaint LinkedGame::follow(const std::string& type, const Json& message) {
    const Json::Array& list = member(message, "list").items();
    const auto machine = m_machines.find(member(message, "machine").toInt().value_or(0));
    if (type == "states") {
        return takeStates(list);
    }
    if (type == "chart" || type == "machines") {
        return type == "chart" ? takeChart(message) : takeMachines(list);
    }
    if (type == "gone") {
        std::ranges::for_each(list,
                              [this](const Json& number) { m_machines.erase(number.toInt().value_or(0)); });
    } else if (type == "paused") {
        m_isPaused = member(message, "paused").isTrue();
    } else if (type == "reloaded") {
        std::vector<std::string> losses;
        for (const Json& loss : member(message, "losses").items()) {
            losses.push_back(plainText(loss, longestSentence));
        }
        m_listener.reloaded(*this, losses, plainText(member(message, "error"), longestSentence));
    } else if (machine == m_machines.end()) {
        return std::nullopt;
    } else if (type == "hit") {
        m_listener.hit(*this, machine->first);
    } else if (type == "fault") {
        machine->second.fault = plainText(member(message, "message"), longestSentence);
        const std::string& recording = member(message, "recording").text();
        m_faultBytes += recording.size();
        machine->second.faultRecording = m_faultBytes <= mostFaultBytes ? recording : "";
        m_listener.faulted(*this, machine->first, recording);
    } else if (const bool isWhole = member(message, "whole").isTrue();
               type == "lines" && machine->first == m_watched && (isWhole || !m_awaitsWhole)) {
        m_awaitsWhole = false;
        m_listener.recorded(*this, member(message, "text").text(), isWhole);
    }
    return std::nullopt;
}

LinkedGame::Complaint LinkedGame::takeChart(const Json& message) {
    const std::string& text = member(message, "export").text();
    m_chartBytes += text.size();
    if (m_chartBytes > mostChartBytes) {
        return phrase("its charts and their edits come to more than 256 MiB");
    }
    Result<std::shared_ptr<const Program>> program = loadProgram(text);
    if (!program) {
        return phrase("one of its charts cannot be read: {}", program.error().message);
    }
    m_charts[member(message, "chart").toInt().value_or(0)] =
        std::make_shared<const LinkedChart>(LinkedChart{text, std::move(*program)});
    return std::nullopt;
}

LinkedGame::Complaint LinkedGame::takeMachines(const Json::Array& list) {
    for (const Json& entry : list) {
        const Json::Array& parts = entry.items();
        const auto chart = parts.size() == 4 ? m_charts.find(parts[1].toInt().value_or(0)) : m_charts.end();
        if (chart == m_charts.end() || parts[0].toInt() < 1) {
            return phrase("it told of a machine without a chart or a number");
        }
        LinkedMachine& machine = m_machines[*parts[0].toInt()];
        machine = {.chart = chart->second,
                   .variant = plainText(parts[2], longestName),
                   .name = plainText(parts[3], longestName),
                   .fault = machine.fault,
                   .faultRecording = std::move(machine.faultRecording)};
        if (m_machines.size() > mostMachines) {
            return phrase("it has more than 200,000 machines");
        }
    }
    return std::nullopt;
}

LinkedGame::Complaint LinkedGame::takeStates(const Json::Array& list) {
    for (std::span rest(list); !rest.empty();) {
        const int count = rest.size() < 3 ? -1 : rest[2].toInt().value_or(-1);
        const auto found = m_machines.find(rest[0].toInt().value_or(0));
        if (count < 0 || std::cmp_greater(count, rest.size() - 3) || found == m_machines.end()) {
            return phrase("its list of states is damaged");
        }
        LinkedMachine& machine = found->second;
        machine.age = static_cast<std::int64_t>(
            std::clamp(rest[1].toDouble().value_or(0), 0.0, static_cast<double>(endOfTime)));
        machine.leaves.clear();
        for (const Json& leaf : rest.subspan(3, count)) {
            const int state = leaf.toInt().value_or(rootState);
            if (state <= (machine.leaves.empty() ? rootState : machine.leaves.back()) ||
                state >= machine.definition().tree.size()) {
                return phrase("its list of states is damaged");
            }
            machine.leaves.push_back(state);
        }
        rest = rest.subspan(3 + count);
    }
    return std::nullopt;
}

void LinkedGame::send(const char* type, Json::Object members) {
    members.insert(members.begin(), {"type", type});
    m_send(toText(std::move(members)) + '\n');
}

void LinkedGame::ping() {
    send("ping");
}

void LinkedGame::recordAll(bool records) {
    send("record", {{"all", records}});
}

void LinkedGame::setStops(const std::vector<Stops>& stops) {
    Json::Array list;
    for (const Stops& each : stops) {
        std::map<Breakpoint::Kind, std::vector<std::string>> subjects;
        for (const Breakpoint& breakpoint : each.breakpoints) {
            if (breakpoint.kind <= Breakpoint::Kind::Event) {
                subjects[breakpoint.kind].push_back(breakpoint.subject);
            }
        }
        if (subjects.empty()) {
            continue;
        }
        list.emplace_back(Json::Object{{"chart", each.chartId},
                                       {"states", Json::strings(subjects[Breakpoint::Kind::State])},
                                       {"transitions", Json::strings(subjects[Breakpoint::Kind::Transition])},
                                       {"events", Json::strings(subjects[Breakpoint::Kind::Event])}});
        if (each.machine != 0) {
            list.back().add("machine", each.machine);
        }
    }
    send("breakpoints", {{"list", std::move(list)}});
}

void LinkedGame::setPaused(bool isPaused) {
    send("pause", {{"paused", isPaused}});
}

void LinkedGame::reload(const std::string& id, const std::string& name, const std::string& exportText) {
    send("reload", {{"chart", id}, {"name", name}, {"export", exportText}});
}

void LinkedGame::watch(int machine) {
    m_watched = machine;
    m_awaitsWhole = true;
    send("watch", {{"machine", machine}});
}

bool LinkedGame::perform(const Input& input) {
    const Json::Member machine{"machine", m_watched};
    Json params = Json::Object();
    switch (input.kind) {
    case Input::Kind::Send:
        for (const Input::Argument& argument : input.arguments) {
            params.add(argument.name, toJson(argument.value));
        }
        send("send", {machine, {"event", input.name}, {"params", params}});
        return true;
    case Input::Kind::Set:
        send("set", {machine, {"variable", input.name}, {"value", toJson(input.value)}});
        return true;
    case Input::Kind::Step:
        send("step", {machine});
        return true;
    case Input::Kind::Jump:
        send("jump", {machine, {"state", input.name}});
        return true;
    case Input::Kind::Finish:
    case Input::Kind::Fail:
        send("finish",
             {machine, {"state", input.value.text()}, {"succeeded", input.kind == Input::Kind::Finish}});
        return true;
    default:
        return false;
    }
}

void LinkedGame::setOverrides(const std::map<std::string, Value>& answers) {
    Json given = Json::Object();
    for (const auto& [query, answer] : answers) {
        given.add(query, toJson(answer));
    }
    send("override", {{"machine", m_watched}, {"answers", given}});
}

void LinkedGame::resync() {
    send("resync", {{"machine", m_watched}});
}

} // namespace statewick::inline linking
