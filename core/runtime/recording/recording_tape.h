#pragma once

#include "core/runtime/machine/machine.h"

#include <cmath>
#include <map>

namespace statewick {

/// Holds a stretch of a recording. What comes in every frame is kept as numbers, and spelled out only when it
/// is read.
class RecordingTape {
public:
    struct Place {
        std::uint32_t number;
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
        const double last = std::exchange(m_numbers[query], answer);
        return last != answer || std::signbit(last) != std::signbit(answer);
    }
    bool isNews(int query, const Value& answer);

    void addLine(std::string line);
    void addWait(std::int32_t milliseconds) { add(milliseconds); }
    void addStub(int query, double answer) {
        add(text - 1 - query);
        m_numbers[m_end.number++] = answer;
    }
    /// The line that expects the machine's active states.
    void addStates(const Machine& machine);
    /// It must be a line.
    void dropLastLine();

    /// What has been added so far outlasts takeBack().
    void keep() {
        if (m_end.number - m_answerCount >= batch) [[unlikely]] {
            putAway();
        }
        m_kept = m_end;
    }
    void takeBack();
    Place end() const;
    std::string spell(const Definition& definition, Place from = {0, 0}) const;

    /// What it counts for against the limit.
    int lines = 0;

private:
    /// Stands for the next of the texts. A number from 0 up is a wait; one below is a query, whose answer
    /// follows.
    static constexpr double text = -1;
    /// The active leaves follow, and then the root.
    static constexpr double states = -0.5;

    /// How many numbers gather before they are put away.
    static constexpr std::uint32_t batch = 32;

    void putAway();
    /// It leaves room for one more number.
    void add(double entry) {
        if (m_end.number + 2 > m_numbers.size()) [[unlikely]] {
            m_numbers.resize(2 * m_numbers.size());
        }
        m_numbers[m_end.number++] = entry;
        ++lines;
    }

    Place m_end{};
    Place m_kept{};
    std::uint32_t m_answerCount = 0;
    /// Each query's last answer, by its index, and then the newest entries, in which those two places are. It
    /// is small, so that those of thousands of machines stay in the cache.
    std::vector<double> m_numbers;
    /// The earlier entries.
    std::vector<double> m_archive;
    std::vector<std::string> m_texts;
    std::map<int, Value> m_textAnswers;
    /// A copy is much cheaper than a save, and most are never read.
    std::optional<Machine> m_start;
    Value m_self;
};

} // namespace statewick
