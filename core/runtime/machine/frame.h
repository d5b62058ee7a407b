#pragma once

#include "core/runtime/machine/shortcuts.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

namespace statewick {

class Program;

/// What a tick does in one leaf, for as long as it takes no transition. Most of a game's frames are quiet in
/// that way. A frame only shows that nothing is enabled, and hands all else over to the scheduler.
struct Frame {
    static constexpr std::size_t mostStages = 32;
    static constexpr std::size_t mostArguments = 4;

    /// One statement of a tick block, or one part of a guard. Calm code neither calls the game nor faults.
    struct Stage {
        enum class Kind : std::uint8_t {
            Command,    ///< `node`, with `event.dt` or with `arguments`
            Poll,       ///< compares the answer to the query `node`, given `arguments`, with `bound`
            Test,       ///< `simpleGuard`
            End,        ///< no transition is enabled
            HandOver,   ///< one may be
            AnyCommand, ///< one whose arguments are calm
            AnyPoll, ///< one whose arguments and `computedBound` are calm, and whose query may have a range
            Run,     ///< the calm statement `node`
            Holds,   ///< the calm condition `node`
            Allowed, ///< whether the transition `index` meets its extra conditions
        };

        Kind kind = Kind::HandOver;
        bool takesDt = false;
        /// Of a poll's answer.
        Type type = Type::Bool;
        /// A host function, or a transition.
        std::int32_t index = 0;
        /// For an answer below, at and above the bound; or else for false and true.
        std::array<const Stage*, 3> next = {};
        double bound = 0;
        std::vector<Value> arguments = {};
        SimpleGuard simpleGuard = {};
        const Node* node = nullptr;
        const Node* computedBound = nullptr;
    };

    static const Stage end;
    static const Stage handOver;

    const Stage* first = &end;
    bool hasTicks = false;
    /// Without this, a tick block does more than stages can.
    bool isUsable = true;
    /// The transitions that no tick can enable. They are tried once, and then not until something happens.
    std::vector<int> steady;
    std::deque<Stage> stages;
};

/// The calls of the game that a frame has made, so that whoever takes over does not make them again.
struct FrameLog {
    struct Call {
        std::int32_t function;
        bool isAnswered;
        Type type;
        double number;

        /// Text is always of the wrong type here, so its content does not matter.
        Value answer() const { return Value::ofNumber(type, number); }
    };

    explicit FrameLog(std::int32_t milliseconds) : length(milliseconds) {}

    /// Comes before the game is called.
    Call& begin(std::int32_t function) {
        Call& call = room[count++];
        call.function = function;
        call.isAnswered = false;
        return call;
    }
    std::span<const Call> calls() const { return {room.data(), count}; }

    std::int32_t length;
    std::uint32_t count = 0;
    /// Clearing it would take longer than the frame.
    std::array<Call, Frame::mostStages> room;
};

/// A program's frames. Each is planned when a machine on any thread first needs it.
class Frames {
public:
    Frames(const Program& program, std::size_t stateCount) : m_program(program), m_byLeaf(stateCount) {}

    const Frame& of(StateIndex leaf) const {
        const Frame* planned = m_byLeaf[leaf].load(std::memory_order_acquire);
        return planned ? *planned : plan(leaf);
    }

private:
    const Frame& plan(StateIndex leaf) const;

    const Program& m_program;
    mutable std::vector<std::atomic<const Frame*>> m_byLeaf;
    mutable std::mutex m_lock;
    mutable std::vector<std::unique_ptr<Frame>> m_planned;
    /// By variable, whether a tick block of any state writes it.
    mutable std::vector<bool> m_isTicked;
};

} // namespace statewick
