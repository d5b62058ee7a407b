#pragma once

#include "core/expr/token_cursor.h"
#include "core/scenario/scenario_runner.h"
#include "core/world/world.h"

namespace statewick::inline worlds {

/// Runs a scenario on a world. Lines that a chart's scenario also has are left to a ScenarioRunner.
class WorldScenarioRunner : public LineRunner {
public:
    struct Listener {
        /// After the start, and after each `send`, `step`, `wait`, `finish`, `fail`, `spawn` and `destroy`.
        std::function<void(const std::vector<std::string>& faults)> stepped = {};
        /// A failed `expect`, or a fault. The run goes on.
        std::function<void(const Error&)> failed = {};
        /// What `list` and `grid` show.
        std::function<void(const std::string&)> printed = {};
        /// After a failed `expect`: the number of its line, and that line rewritten to say what happened.
        std::function<void(int, std::string)> amended = {};
        /// The line does what a game may do, but no proof covers. What the world itself does never warns.
        std::function<void(const Error&)> warned = {};
        /// Before the world is given an input.
        std::function<void(Input)> applying = {};
    };

    /// `file` is the scenario's name in messages.
    WorldScenarioRunner(World& world, std::string file, Listener listener);

    [[nodiscard]] std::optional<Error> runLine(std::string_view text) override;
    void finish() override;
    bool hasFailed() const override { return m_hasFailed; }

private:
    class AgentSubject;
    class ClockSubject;

    std::optional<Error> runAgentLine(const Token& name, std::size_t commandBegin);
    std::optional<Error> runClockLine();
    /// False if the line is none of those that only worlds have.
    bool runWorldCommand(TokenCursor& cursor);
    void spawn(TokenCursor& cursor);
    /// `destroy NAME`, or `expect gone NAME`.
    void destroyOrExpectGone(TokenCursor& cursor, bool expectsGone);
    /// `text` is the line, with spaces in place of the agent's name, which ends at `commandBegin`.
    std::optional<Error> runOn(ScenarioSubject& subject, std::string_view text,
                               ScenarioRunner::Memory& memory, std::size_t commandBegin = 0);

    void ensureStarted();
    void tell(Input input, int agent = noAgent) const;
    void keep(World::Report report);
    void fail(std::string message);
    /// Offers this in place of all but the line's indentation and comment.
    void amend(const std::string& instruction);
    Error errorAt(std::size_t offset, std::string message) const;
    std::string unknownAgentMessage(const std::string& name) const;

    World& m_world;
    std::string m_file;
    Listener m_listener;
    int m_lineNumber = 0;
    std::string m_text;
    /// The commands that the last send, step or wait gave, or else the start.
    std::vector<AgentCall> m_lastCalls;
    /// By agent, those of them that a line has expected.
    std::map<std::string, std::vector<ScenarioSubject::Call>> m_expectedCalls;
    /// The agent that last had an event, and whether it accepted that.
    std::pair<std::string, std::optional<bool>> m_lastReply;
    bool m_hasFailed = false;
};

} // namespace statewick::inline worlds
