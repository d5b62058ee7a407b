#include "core/runtime/recording/machine_recorder.h"

#include "core/runtime/recording/recorded_words.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

namespace statewick {
namespace {

constexpr int mostCallbacks = 1024;
constexpr int kindsOfCallback = 16;
/// What a save counts for against the limit.
constexpr int linesOfASave = 20;

/// The latest callbacks of all of a thread's machines. One ring stays in the cache.
struct CallbackRing {
    std::uint32_t count;
    std::array<std::pair<const MachineRecorder*, std::int32_t>, mostCallbacks> entries;
};

thread_local CallbackRing* threadsRing = nullptr;

/// Made when first needed, so that a thread which records nothing has none.
CallbackRing& ringOfThisThread() {
    if (!threadsRing) [[unlikely]] {
        thread_local const std::unique_ptr<CallbackRing> owned = std::make_unique<CallbackRing>();
        threadsRing = owned.get();
    }
    return *threadsRing;
}

} // namespace

MachineRecorder::MachineRecorder(const Machine& machine, const Value& self, int limit)
    : m_limit(limit), m_machine(machine), m_self(self) {
    if (!machine.isInCall()) {
        settle();
    }
}

void MachineRecorder::restart() {
    m_older = {};
    m_tape = {};
    m_sent.reset();
    m_faults.clear();
    lose();
}

void MachineRecorder::catchUp() {
    unsettle();
    if (!m_frame) {
        return;
    }
    m_call = m_frame->length;
    const std::span<const FrameLog::Call> calls = m_frame->calls();
    // An answer that was noted already is no news.
    for (std::size_t at = m_notedOfFrame > 0 ? m_notedOfFrame - 1 : 0; at < calls.size(); ++at) {
        if (at >= m_notedOfFrame) {
            callback(Callback::Call, calls[at].function);
        }
        if (calls[at].isAnswered) {
            answered(calls[at].function, calls[at].answer());
        }
    }
    m_notedOfFrame = static_cast<std::uint8_t>(calls.size());
}

bool MachineRecorder::beginInput() {
    catchUp();
    m_endsWithInput = false;
    if (m_machine.isInCall()) {
        return false;
    }
    settle();
    if (2 * m_tape.lines >= m_limit) {
        beginTape();
    }
    return true;
}

void MachineRecorder::input(std::string line) {
    if (beginInput()) {
        m_call = callWithALine;
        m_callLine = std::move(line);
    } else {
        addInside(line);
        m_endsWithInput = !m_isLost;
    }
}

void MachineRecorder::inputBetweenCalls(std::string line) {
    input(std::move(line));
    m_isLost = m_isLost || m_machine.isInCall();
}

void MachineRecorder::wait(std::int64_t milliseconds) {
    const bool fits = milliseconds >= 0 && milliseconds <= (std::numeric_limits<std::int32_t>::max)();
    if (m_machine.isInCall() || !fits) {
        input(recorded::waitLine(milliseconds));
        m_isLost = m_isLost || (!fits && milliseconds > 0);
    } else {
        beginInput();
        m_call = static_cast<std::int32_t>(milliseconds);
    }
}

void MachineRecorder::inputNothing() {
    beginInput();
}

void MachineRecorder::refused(const std::string& message) {
    catchUp();
    if (std::exchange(m_endsWithInput, false)) {
        m_tape.dropLastLine();
    } else if (m_callback < 0) {
        m_call = noCall;
    }
    m_hasFaults = true;
    if (m_faults.size() < mostCallbacks) {
        m_faults.emplace_back(message, false);
    }
}

void MachineRecorder::faulted(const std::string& message) {
    callback(Callback::Fault);
    m_hasFaults = true;
    if (m_faults.size() < mostCallbacks) {
        m_faults.emplace_back(message, true);
    }
}

void MachineRecorder::callback(Callback kind, int subject) {
    CallbackRing& ring = ringOfThisThread();
    if (m_callback < 0) {
        m_firstCallback = ring.count;
    }
    m_callback = subject * kindsOfCallback + static_cast<int>(kind);
    ring.entries[ring.count++ % mostCallbacks] = {this, m_callback};
}

void MachineRecorder::answered(int query, const Value& answer) {
    const Definition& definition = m_machine.program().definition();
    const Definition::Field& result = *definition.host[query].result;
    const bool suits =
        answer.as(result.type) && (result.type != Type::String || definition.admits(result, answer));
    m_isLost = m_isLost || !suits;
    const bool isText = isStringOrAgent(answer.type());
    if (!mayWrite() || !(isText ? m_tape.isNews(query, answer) : m_tape.isNews(query, answer.asFloat()))) {
        return;
    }
    const int number = callbackNumber();
    if (number > 0 && m_call != noCall && !isText) [[likely]] {
        return m_tape.addStub(query, number, answer.asFloat());
    }
    std::string line = recorded::stubLine(definition.host[query].name, answer);
    number == 1 ? m_tape.addLine(std::move(line)) : addInside(line);
    m_isLost = m_isLost || !recorded::canBeWritten(answer);
}

void MachineRecorder::drew(const std::optional<Value>& given) {
    // A roll is always for the very next draw.
    m_isLost = m_isLost || (given && m_hasOwnDraw);
    m_hasOwnDraw = m_hasOwnDraw || !given;
    if (given && mayWrite()) {
        m_tape.addLine("roll " + toLiteral(*given));
    }
}

void MachineRecorder::translated(std::string_view text, std::string_view translation) {
    catchUp();
    const auto known = m_translations.find(text);
    if ((known == m_translations.end() ? text : std::string_view(known->second)) != translation &&
        mayWrite()) {
        m_translations[std::string(text)] = translation;
        m_tape.addLine("translate " + recorded::inQuotes(text) + " = " + recorded::inQuotes(translation));
        m_isLost = !recorded::canBeWritten(std::string(text).append(translation));
    }
}

bool MachineRecorder::mayWrite() {
    m_isLost = m_isLost || m_tape.lines - mostCallbacks > m_limit;
    return !m_isLost;
}

int MachineRecorder::callbackNumber() const {
    const CallbackRing& ring = ringOfThisThread();
    if (m_callback < 0 || m_callback == static_cast<int>(Callback::Other) ||
        ring.count - m_firstCallback > mostCallbacks) {
        return 0;
    }
    int number = 0;
    for (std::uint32_t at = m_firstCallback; at != ring.count; ++at) {
        number += ring.entries[at % mostCallbacks] == std::pair(this, m_callback) ? 1 : 0;
    }
    return number;
}

void MachineRecorder::addInside(const std::string& line) {
    const int number = callbackNumber();
    m_isLost = m_isLost || number == 0 || m_call == noCall;
    if (!mayWrite()) {
        return;
    }
    constexpr const char* words[] = {"",           "on enter ",  "on leave ", "on change ",
                                     "on cancel ", "on message", "on log",    "on fault"};
    const auto kind = static_cast<Callback>(m_callback % kindsOfCallback);
    const int subject = m_callback / kindsOfCallback;
    const Definition& definition = m_machine.program().definition();
    std::string name = words[static_cast<int>(kind)];
    if (kind == Callback::Call || kind == Callback::Cancel) {
        name += definition.host[subject].name;
    } else if (kind < Callback::Cancel) {
        name += recorded::nameOf(definition.tree.path(subject));
    }
    m_tape.addLine(recorded::during(name, number) + line);
}

std::vector<std::string> MachineRecorder::faultLines() const {
    std::vector<std::string> lines;
    for (const auto& [message, isOwn] : m_faults) {
        if (!isOwn || !isTold()) {
            lines.push_back("fault " + recorded::inQuotes(message));
        }
    }
    return lines;
}

void MachineRecorder::settle() {
    if (m_isLost) {
        standIn();
    } else if (m_call != noCall) {
        m_call == callWithALine ? m_tape.addLine(std::move(m_callLine)) : m_tape.addWait(m_call);
    }
    if (std::exchange(m_hasFaults, false)) {
        std::ranges::for_each(faultLines(), [this](const std::string& line) { m_tape.addLine(line); });
        m_faults.clear();
    }
    if (std::exchange(m_moves, m_machine.state().moves) != m_machine.state().moves &&
        m_machine.status() != Status::NotStarted) {
        m_tape.addStates(m_machine);
    }
    m_tape.keep();
    m_call = noCall;
    m_callback = -1;
    m_isLost = false;
    m_hasOwnDraw = false;
}

void MachineRecorder::standIn() {
    m_moves = m_machine.state().moves;
    if (!m_tape.hasBegun()) {
        // Machines that begin together must not all save in the same frame ever after.
        constexpr unsigned turns = 64;
        static std::atomic<unsigned> begun = 0;
        beginTape();
        m_tape.lines = m_limit / static_cast<int>(4 * turns) * static_cast<int>(begun++ % turns);
        return;
    }
    m_tape.takeBack();
    m_tape.forgetAnswers();
    forgetTranslations();
    m_tape.addLine(recorded::checkpointLine(m_machine));
    m_tape.lines += linesOfASave;
}

void MachineRecorder::beginTape() {
    std::swap(m_older, m_tape);
    ++m_tapeNumber;
    m_tape.begin(m_machine, m_self);
    forgetTranslations();
}

/// What follows a save must stand without what came before, so each translation is told again.
void MachineRecorder::forgetTranslations() {
    for (auto& [text, translation] : m_translations) {
        translation.clear();
    }
}

std::string MachineRecorder::text() {
    catchUp();
    if (!m_machine.isInCall()) {
        settle();
    } else if (m_isLost) {
        m_tape.takeBack();
        m_endsWithInput = false;
    }
    if (!m_tape.hasBegun()) {
        return {};
    }
    const Definition& definition = m_machine.program().definition();
    std::string lines = (m_older.hasBegun() ? m_older : m_tape).opening() + m_older.spell(definition) +
                        m_tape.spell(definition);
    if (!m_machine.isInCall()) {
        return lines + recorded::expectations(m_machine);
    }
    lines += isTold() ? (m_call == callWithALine ? m_callLine : recorded::waitLine(m_call)) + '\n' : "";
    std::ranges::for_each(faultLines(), [&lines](const std::string& line) { lines.append(line) += '\n'; });
    return lines;
}

MachineRecorder::Unsent MachineRecorder::takeUnsent() {
    settle();
    const auto sent = std::exchange(m_sent, std::pair(m_tapeNumber, m_tape.end()));
    if (!sent || sent->first < m_tapeNumber - 1) {
        return {text(), true};
    }
    const Definition& definition = m_machine.program().definition();
    const std::string lines = sent->first == m_tapeNumber
                                  ? m_tape.spell(definition, sent->second)
                                  : m_older.spell(definition, sent->second) + m_tape.spell(definition);
    return {lines.empty() ? lines : lines + recorded::expectations(m_machine), false};
}

} // namespace statewick
