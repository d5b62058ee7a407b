#pragma once

#include "core/runtime/machine/condition_trace.h"
#include "core/runtime/machine/evaluator.h"

namespace statewick {

/// Whose code is running, to say where a fault happened.
struct CodeOwner {
    /// The key that holds the code, such as "entry" or "if".
    const char* key;
    StateIndex state = noState;
    int transition = -1;

    static CodeOwner ofTransition(const char* key, int transition) { return {key, noState, transition}; }
};

/// Runs whole guards and blocks. A fault ends the outermost one, and is reported to the host.
class CodeRunner {
public:
    explicit CodeRunner(const StepContext& context) : m_context(context), m_evaluator(context) {}

    /// Evaluates a guard. One that faults is false.
    bool holds(const Code& guard, CodeOwner owner) {
        const bool passed = m_context.valueObserver ? traceCondition(guard.tree, m_evaluator, m_context)
                                                    : m_evaluator.truth(guard.tree);
        return succeeded(owner) && passed;
    }

    std::optional<std::int32_t> integer(const Code& code, CodeOwner owner) {
        const std::int32_t value = m_evaluator.integer(code.tree);
        return succeeded(owner) ? std::optional(value) : std::nullopt;
    }

    /// `random(1, total)`, for a weighted choice.
    std::optional<std::int32_t> drawUpTo(std::int32_t total, CodeOwner owner) {
        const std::int32_t value = m_evaluator.draw(1, total);
        return succeeded(owner) ? std::optional(value) : std::nullopt;
    }

    /// Has the game start the task of an active state. One whose arguments fault does not start.
    void startTask(StateIndex state);
    /// Cancels a state's task if it is running, and voids its outcome if that is waiting.
    void cancelTask(StateIndex state);

    /// Tells the host of a fault in the code of `owner`.
    void report(const std::string& failure, CodeOwner owner);

    void run(PreparedBlock block, CodeOwner owner) { run(block, owner, m_context.valueObserver != nullptr); }
    /// A shortcut does not report what it writes, so none is taken if `mayBeObserved`.
    void run(PreparedBlock block, CodeOwner owner, bool mayBeObserved) {
        for (const PreparedStatement& statement : block) {
            if (statement.shortcut && !mayBeObserved) [[likely]] {
                statement.shortcut->apply(m_context.variables);
            } else if (execute(*statement.tree); !succeeded(owner)) {
                return;
            }
        }
    }

private:
    bool succeeded(CodeOwner owner) {
        if (m_evaluator.failed()) [[unlikely]] {
            reportFailure(owner);
            return false;
        }
        return true;
    }

    void reportFailure(CodeOwner owner);
    /// Runs a block, or one statement. All but assignments to an int are left to executeRare().
    void execute(const Node& code);
    void executeRare(const Node& statement);
    void branch(const Node& statement);
    void send(const Node& statement);
    void cancel(const Value& label);

    const StepContext& m_context;
    Evaluator m_evaluator;
};

} // namespace statewick
