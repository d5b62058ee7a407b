#include "core/debug/shortening.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/scenario/scenario_runner.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

class Shortener {
public:
    Shortener(std::shared_ptr<const Program> program, CancelCheck isCancelled)
        : m_program(std::move(program)), m_isCancelled(std::move(isCancelled)) {}

    Result<Shortened> shorten(std::string_view scenario) {
        if (std::optional<Error> error = read(scenario)) {
            return *error;
        }
        const std::size_t before = m_lines.size();
        const Result<Outcome> whole = play(m_lines);
        if (!whole) {
            return whole.error();
        }
        m_wanted = *whole;
        if (m_wanted.fault.empty() && m_ending.empty()) {
            return Error{phrase(
                "this has no fault, and expects nothing at its end; add an 'expect' for what matters")};
        }
        if (!m_wanted.fault.empty()) {
            m_ending.clear();
            m_lines.resize(m_wanted.linesPlayed);
        }
        for (std::size_t size = 0; size != m_lines.size() && !isSpent();) {
            size = m_lines.size();
            // Time that is needed is spread among answers that are not, so those go first.
            dropWhatCanGo([](const Line& line) { return !line.wait && line.role == Role::Plays; });
            joinWaits();
            dropWhatCanGo([](const Line& line) { return line.role == Role::Plays; });
            dropWhatCanGo([](const Line& line) { return line.role == Role::Places; });
        }
        std::string text;
        for (const std::vector<Line>* lines : {&m_lines, &m_ending}) {
            std::ranges::for_each(*lines, [&text](const Line& line) { text.append(line.text) += '\n'; });
        }
        return Shortened{text, before, m_lines.size(), m_wanted.fault};
    }

private:
    /// Lines and microsteps. It is some seconds, and the same on every computer.
    static constexpr std::int64_t mostWork = 6'000'000;

    /// A line that says which machine this is always stays, or the test would guard another.
    enum class Role { Plays, Places, Names };

    struct Line {
        std::string text;
        int number = 0;
        /// Of a plain wait for a plain number.
        std::optional<std::int64_t> wait = {};
        Role role = Role::Plays;
    };

    struct Outcome {
        std::string fault;
        std::size_t linesPlayed = 0;
        std::vector<std::string> unmet = {};
    };

    std::optional<Error> read(std::string_view scenario) {
        using Kind = ScenarioLine::Kind;
        int number = 0;
        for (const std::string& text : split(scenario, '\n')) {
            const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
            ++number;
            if (!line) {
                return Error{line.error().message,
                             {number, positionAt(text, line.error().span.begin).column}};
            }
            if (line->kind >= Kind::Expect) {
                m_ending.push_back({text, number});
            } else if (line->kind > Kind::Chart) {
                m_ending.clear();
                const Role role = line->kind == Kind::Variant || line->kind == Kind::Self ? Role::Names
                                  : line->kind == Kind::Checkpoint                        ? Role::Places
                                                                                          : Role::Plays;
                m_lines.push_back({text, number, lengthOf(*line), role});
            }
        }
        return std::nullopt;
    }

    static std::optional<std::int64_t> lengthOf(const ScenarioLine& line) {
        const bool isPlain = line.kind == ScenarioLine::Kind::Wait && !line.during &&
                             line.values[0].kind == Syntax::Kind::Literal &&
                             line.values[0].literal.type() == Type::Int;
        return isPlain ? std::optional<std::int64_t>(line.values[0].literal.asInt()) : std::nullopt;
    }

    bool isSpent() const { return m_work > mostWork || m_isCancelled(); }

    /// It stops at the first fault.
    Result<Outcome> play(const std::vector<Line>& lines) {
        Outcome outcome;
        std::vector<std::string> failures;
        Simulation simulation(m_program);
        simulation.setReporting({.hasCalls = true, .hasAllFaults = false});
        simulation.tracker().onStop = [this](const Stop&) {
            return ++m_work > 2 * mostWork || m_isCancelled();
        };
        ScenarioRunner runner(simulation, {}, {.failed = [&failures](const Error& failure) {
                                  failures.push_back(failure.message);
                              }});
        runner.judgeRules();
        for (const std::vector<Line>* some : {&lines, &std::as_const(m_ending)}) {
            for (auto line = some->begin(); line != some->end() && (failures.empty() || some != &lines);
                 ++line) {
                runner.memory().lineNumber = line->number - 1;
                if (std::optional<Error> error = runner.runLine(line->text)) {
                    return *error;
                }
                outcome.linesPlayed += some == &lines ? 1 : 0;
                ++m_work;
            }
            runner.finish();
            if (some == &lines && !failures.empty()) {
                outcome.fault = failures.front();
                return outcome;
            }
        }
        if (simulation.machine().isPaused()) {
            return Error{phrase("this takes too long to play; shorten its waits by hand first")};
        }
        outcome.unmet = std::move(failures);
        return outcome;
    }

    bool adoptIfAlike(std::vector<Line> lines) {
        const Result<Outcome> outcome = play(lines);
        const bool isAlike = outcome && outcome->fault == m_wanted.fault && outcome->unmet == m_wanted.unmet;
        if (isAlike) {
            lines.resize(outcome->linesPlayed);
            m_lines = std::move(lines);
        }
        return isAlike;
    }

    /// Tries to drop all the lines of a kind, then each half of them, and so on down to each one.
    template <class IsOfKind>
    void dropWhatCanGo(IsOfKind isOfKind) {
        const auto count = [&] { return std::ranges::count_if(m_lines, isOfKind); };
        for (std::ptrdiff_t length = count(); length > 0; length /= 2) {
            for (std::ptrdiff_t first = 0; first < count() && !isSpent();) {
                std::vector<Line> rest;
                std::ptrdiff_t place = -1;
                std::ranges::copy_if(m_lines, std::back_inserter(rest), [&](const Line& line) {
                    return !isOfKind(line) || ++place < first || place >= first + length;
                });
                first += adoptIfAlike(std::move(rest)) ? 0 : length;
            }
        }
    }

    /// Without `tickEvery` each wait ends in a tick, so one long wait may not do what many short ones did.
    void joinWaits() {
        for (std::size_t first = 0; first < m_lines.size(); ++first) {
            std::size_t length = 0;
            while (first + length < m_lines.size() && m_lines[first + length].wait) {
                ++length;
            }
            while (length > 1 && !isSpent() && !adoptIfAlike(withWaitsJoined(first, length))) {
                length /= 2;
            }
        }
    }

    std::vector<Line> withWaitsJoined(std::size_t first, std::size_t length) const {
        std::vector<Line> lines = m_lines;
        const auto begin = lines.begin() + static_cast<std::ptrdiff_t>(first);
        const auto end = begin + static_cast<std::ptrdiff_t>(length);
        std::for_each(begin + 1, end, [begin](const Line& line) { *begin->wait += *line.wait; });
        begin->text = "wait " + writtenDuration(*begin->wait);
        lines.erase(begin + 1, end);
        return lines;
    }

    std::shared_ptr<const Program> m_program;
    CancelCheck m_isCancelled;
    std::vector<Line> m_lines;
    std::vector<Line> m_ending;
    Outcome m_wanted;
    std::int64_t m_work = 0;
};

} // namespace

Result<Shortened> shortenScenario(const std::shared_ptr<const Program>& program, std::string_view scenario,
                                  const CancelCheck& isCancelled) {
    return Shortener(program, isCancelled).shorten(scenario);
}

} // namespace statewick::inline analysis
