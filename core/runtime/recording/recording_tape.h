#pragma once

#include "core/runtime/machine/machine.h"

#include <bit>
#include <cstring>
#include <map>

namespace statewick {

/// Holds a stretch of a recording. What comes in every frame is kept in a few bytes, and spelled out only
/// when it is read.
class RecordingTape {
public:
    struct Place {
        std::uint32_t byte;
        std::uint32_t text;
    };

    /// Empties it, and has it begin where this machine is at rest.
    void begin(const Machine& machine, const Value& self);
    bool hasBegun() const { return m_start.has_value(); }
    /// The lines that bring a machine to where it begins.
    std::string opening() const;

    void forgetAnswers();
    /// Each remembers an answer, and returns whether it differs from the last.
    bool isNews(int query, double answer) {
        const auto index = static_cast<std::size_t>(query);
        std::uint64_t& last = index < nearAnswers ? m_answers[index] : m_farAnswers[index - nearAnswers];
        const auto bits = std::bit_cast<std::uint64_t>(answer);
        return std::exchange(last, bits) != bits || bits == noAnswer;
    }
    bool isNews(int query, const Value& answer);

    void addLine(std::string line);
    void addWait(std::int32_t milliseconds);
    /// `number` says which of the query's calls within the machine's call it is for, from 1.
    void addStub(int query, int number, double answer);
    /// Adds the answers that are news and then the wait.
    void addFrame(const FrameLog& log);
    /// The line that expects the machine's active states.
    void addStates(const Machine& machine);
    /// It must be a line.
    void dropLastLine();

    /// What has been added so far outlasts takeBack().
    void keep() { m_kept = m_end; }
    void takeBack();
    Place end() const { return m_end; }
    std::string spell(const Definition& definition, Place from = {0, 0}) const;

    /// What it counts for against the limit.
    int lines = 0;

private:
    /// The low bits of an entry's first byte. The others hold its number, or say that it follows.
    enum class Entry : std::uint8_t {
        Wait, ///< milliseconds
        Stub, ///< the query, whose answer follows
        Leaf, ///< an active leaf; the root ends the line
        Text, ///< 0 for the next of the texts; or else which call of its query the stub that follows is for
    };
    static constexpr int entryBits = 2;
    static constexpr std::int32_t numberFollows = 0xFF >> entryBits;
    /// Some NaN.
    static constexpr std::uint64_t noAnswer = ~std::uint64_t{0};

    static constexpr std::size_t nearAnswers = 8;
    static constexpr std::size_t longestLine = 2 * (1 + sizeof(std::int32_t)) + sizeof(double);

    /// Where so many lines can be written. close() must follow.
    std::uint8_t* open(std::size_t count) {
        if (m_end.byte + count * longestLine > m_room) [[unlikely]] {
            grow();
        }
        return m_bytes.get() + m_end.byte;
    }
    void close(const std::uint8_t* end, int count) {
        m_end.byte = static_cast<std::uint32_t>(end - m_bytes.get());
        lines += count;
    }
    void grow();

    // Each gives the end of what it wrote.
    template <class Number>
    static std::uint8_t* write(std::uint8_t* at, Number number) {
        std::memcpy(at, &number, sizeof number);
        return at + sizeof number;
    }
    static std::uint8_t* write(std::uint8_t* at, Entry entry, std::int32_t number) {
        if (number >= numberFollows) [[unlikely]] {
            return write(write(at, firstByte(entry, numberFollows)), number);
        }
        return write(at, firstByte(entry, number));
    }
    static std::uint8_t* writeStub(std::uint8_t* at, int query, int number, double answer) {
        if (number > 1) [[unlikely]] {
            at = write(at, Entry::Text, number);
        }
        return write(write(at, Entry::Stub, query), answer);
    }
    static std::uint8_t firstByte(Entry entry, std::int32_t number) {
        return static_cast<std::uint8_t>(number << entryBits | static_cast<int>(entry));
    }

    Place m_end{};
    std::uint32_t m_room = 0;
    std::unique_ptr<std::uint8_t[]> m_bytes;
    /// The bits of each query's last answer, by its index. The first few lie beside what else a frame needs.
    std::array<std::uint64_t, nearAnswers> m_answers{};
    std::vector<std::uint64_t> m_farAnswers;
    Place m_kept{};
    std::vector<std::string> m_texts;
    std::map<int, Value> m_textAnswers;
    /// A copy is much cheaper than a save, and most are never read.
    std::optional<Machine> m_start;
    Value m_self;
};

inline void RecordingTape::addFrame(const FrameLog& log) {
    const std::span<const FrameLog::Call> calls = log.calls();
    std::uint8_t* at = open(calls.size() + 1);
    int count = 1;
    for (const FrameLog::Call& call : calls) {
        if (call.isAnswered && isNews(call.function, call.number)) {
            const auto earlier =
                std::ranges::count(calls.data(), &call, call.function, &FrameLog::Call::function);
            at = writeStub(at, call.function, static_cast<int>(earlier) + 1, call.number);
            ++count;
        }
    }
    close(write(at, Entry::Wait, log.length), count);
}

} // namespace statewick
