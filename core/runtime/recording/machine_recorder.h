#pragma once

#include "core/runtime/machine/machine.h"

#include <map>

namespace statewick {

/// Writes down what a machine is told, so that the same run can be played again as a scenario.
///
/// A call's own line comes after the lines for what happened inside it, so it is written only when the next
/// call comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes
/// its place.
class MachineRecorder {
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
    void lose() { m_isLost = true; }

    // Each of these comes before the input takes effect.
    void input(std::string line);
    /// For a line that no `during` can hold.
    void inputBetweenCalls(std::string line);
    void wait(std::int64_t milliseconds);
    /// For a call that is no input, such as one that only tells the game something.
    void inputNothing();
    /// The machine has refused the input that was noted last.
    void refused(const std::string& message);

    /// Comes before the game is called. The subject is a host function or a state.
    void callback(Callback kind, int subject = -1) {
        if (m_callbacks.size() <= mostCallbacks) {
            m_callbacks.emplace_back(kind, subject);
        }
    }
    /// The answer has the query's type.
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
    void dropUnsent() { m_unsent.reset(); }

    /// Whether the game asked for it, and not only the link.
    bool isKept = false;

private:
    /// Within one call. Finding a callback's number takes a pass over them.
    static constexpr std::size_t mostCallbacks = 1000;

    /// A line that is not spelled out yet, since most are never read.
    struct Entry {
        static constexpr int none = -3;
        static constexpr int line = -2;
        static constexpr int wait = -1;

        /// One of those; or the query that `value` answers.
        int kind = none;
        Value value = {};
    };
    using Entries = std::vector<Entry>;

    struct Segment {
        /// Empty if there is no segment.
        std::string opening;
        Entries entries;
    };

    void take(Entry entry);
    /// Which of its kind and subject the latest callback is, from 1; or 0 if that is not known.
    int callbackNumber() const;
    void addInside(const Entry& entry);
    std::string spelled(const Entry& entry) const;
    std::string spelled(std::span<const Entry> entries) const;
    /// Writes the latest call, which is over.
    void settle();
    /// Puts a checkpoint where a call is left out.
    void standIn();
    void add(Entry entry);
    void beginSegment(int headStart);
    std::string checkpointLine();

    const Machine& m_machine;
    int m_limit;
    /// What the newer segment counts for against the limit.
    int m_lines = 0;
    std::uint16_t m_moves = 0;

    // Of the latest call.
    bool m_isLost = true;
    bool m_hasOwnDraw = false;
    /// Whether the last input was made inside the call, and is the last of `m_inside`.
    bool m_endsWithInput = false;
    Entry m_call;
    Entries m_inside;
    std::vector<std::pair<Callback, int>> m_callbacks;
    /// Each with whether it is the machine's own.
    std::vector<std::pair<std::string, bool>> m_faults;

    /// The last answer to each query.
    std::vector<std::optional<Value>> m_answers;
    /// What the link has yet to send. Absent if it needs the whole.
    std::optional<Entries> m_unsent;
    Segment m_newer;
    Segment m_older;
    const Value& m_self;
    std::map<std::string, std::string, std::less<>> m_translations;
};

} // namespace statewick
