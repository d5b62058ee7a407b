#pragma once

#include "core/runtime/machine/hot_path.h"
#include "core/runtime/recording/recording_tape.h"

namespace statewick {

/// Writes down what a machine is told, so that the same run can be played again as a scenario.
///
/// A call's own line comes after the lines for what happened inside it, so it is written only when the next
/// call comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes
/// its place.
class alignas(cacheLine) MachineRecorder {
public:
    static constexpr int usualLimit = 10'000;

    /// What the machine is about to call. A scenario cannot name the last.
    enum class Callback : std::uint8_t { Call, Enter, Leave, Change, Cancel, Message, Log, Fault, Other };

    /// Both must outlive it.
    MachineRecorder(const Machine& machine, const Value& self, int limit);

    void setLimit(int limit) { m_limit = limit; }
    /// Forgets the past, which another version of the chart would not play alike.
    void restart();
    /// The call in progress holds what a scenario cannot say.
    void lose() {
        unsettle();
        m_isLost = true;
    }

    // Each of these comes before the input takes effect.
    void input(std::string line);
    /// For a line that no `during` can hold.
    void inputBetweenCalls(std::string line);
    void wait(std::int64_t milliseconds);
    /// For a call that is no input, such as one that only tells the game something.
    void inputNothing();
    /// The machine has refused the input that was noted last.
    void refused(const std::string& message);

    /// In place of wait(), for a quiet frame. Its calls of the game are read from the log, and only if they
    /// are needed.
    void beginFrame(const FrameLog& log) {
        if (!m_isSettled || 2 * m_tape.lines >= m_limit) [[unlikely]] {
            beginInput();
            m_isSettled = true;
        }
        m_frame = &log;
    }
    /// If it is not over, it goes on as any other wait.
    void endFrame(bool isOver);

    /// Comes before the game is called. The subject is a host function or a state.
    void callback(Callback kind, int subject = 0);
    void answered(int query, const Value& answer);
    /// With what the game's dice gave.
    void drew(const std::optional<Value>& given);
    void translated(std::string_view text, std::string_view translation);
    /// For a fault that the machine makes again by itself when the call is replayed.
    void faulted(const std::string& message);

    /// From inside a call it ends with that call, and expects nothing.
    std::string text();

    struct Unsent {
        std::string text;
        bool isWhole;
    };
    /// What has been added since the last time; or else the whole. Only between calls.
    Unsent takeUnsent();
    void dropUnsent() { m_sent.reset(); }

    /// Whether the game asked for it, and not only the link.
    bool isKept = false;

private:
    // What `m_call` is, unless it is the length of a wait.
    static constexpr std::int32_t noCall = -2;
    static constexpr std::int32_t callWithALine = -1;

    /// Keeps the quiet frames that have been added.
    void unsettle() {
        if (std::exchange(m_isSettled, false)) {
            m_tape.keep();
        }
    }
    /// Notes what the frame in progress has done so far, as if it were any other wait.
    void catchUp();
    /// Returns whether the input begins a call.
    bool beginInput();
    /// Whether the call is not lost, as one is that alone would overfill the tape.
    bool mayWrite();
    bool isTold() const { return !m_isLost && m_call != noCall; }
    /// Which of its kind and subject the latest callback is, from 1; or 0 if that is not known.
    int callbackNumber() const;
    void addInside(const std::string& line);
    /// For the faults that a replay would not make by itself.
    std::vector<std::string> faultLines() const;
    /// Writes the latest call, which is over.
    void settle();
    /// Puts a checkpoint where a call is left out.
    void standIn();
    void beginTape();
    void forgetTranslations();

    // What every frame needs comes first.
    /// Whether all is written, and nothing has come since but quiet frames that went undisturbed.
    bool m_isSettled = false;
    /// How many of the frame's calls have been noted. The last may not have had its answer yet.
    std::uint8_t m_notedOfFrame = 0;
    int m_limit;
    const FrameLog* m_frame = nullptr;
    RecordingTape m_tape;

    // These are of the latest call.
    bool m_isLost = true;
    bool m_hasOwnDraw = false;
    bool m_hasFaults = false;
    /// Whether the last input was made inside the call, and is the tape's last line.
    bool m_endsWithInput = false;
    std::uint16_t m_moves = 0;
    std::int32_t m_call = noCall;
    /// The count of this thread's callbacks when it began.
    std::uint32_t m_firstCallback = 0;
    /// The latest: its subject's index times 16, and its kind. Negative before the first.
    std::int32_t m_callback = -1;
    std::string m_callLine;
    /// Each with whether it is the machine's own.
    std::vector<std::pair<std::string, bool>> m_faults;

    const Machine& m_machine;
    RecordingTape m_older;
    /// Counts the tapes that were begun.
    int m_tapeNumber = 0;
    /// How far the link has read, and on which tape.
    std::optional<std::pair<int, RecordingTape::Place>> m_sent;
    const Value& m_self;
    std::map<std::string, std::string, std::less<>> m_translations;
};

inline void MachineRecorder::endFrame(bool isOver) {
    // One that the game made in the middle of the frame is not settled.
    if (isOver && m_isSettled) [[likely]] {
        m_tape.addFrame(*m_frame);
    } else {
        catchUp();
        m_notedOfFrame = 0;
    }
    m_frame = nullptr;
}

} // namespace statewick
