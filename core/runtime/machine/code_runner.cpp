#include "core/runtime/machine/code_runner.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>

namespace statewick {

void CodeRunner::reportFailure(CodeOwner owner) {
    report(m_evaluator.takeFailure(), owner);
}

void CodeRunner::report(const std::string& failure, CodeOwner owner) {
    const Definition& definition = m_context.definition;
    std::string message = owner.transition >= 0
                              ? phrase("{}, in {} of the transition {}", failure, quote(owner.key),
                                       definition.describe(definition.transitions[owner.transition]))
                              : phrase("{}, in {} of the state {}", failure, quote(owner.key),
                                       definition.tree.path(owner.state));
    m_context.host.fault({Fault::Kind::Code, std::move(message), owner.state, owner.transition, owner.key});
}

STATEWICK_HOT_PATH void CodeRunner::execute(const Node& code) {
    for (const Node& statement : code.op == Op::Block ? std::span(code.args) : std::span(&code, 1)) {
        if (statement.op != Op::Assign || statement.args[0].type != Type::Int) {
            executeRare(statement);
        } else if (const std::int32_t value = m_evaluator.integer(statement.args[0]); !m_evaluator.failed()) {
            m_context.writeInt(statement.index, value);
        }
        if (m_evaluator.failed()) {
            return;
        }
    }
}

STATEWICK_OUT_OF_LINE void CodeRunner::executeRare(const Node& statement) {
    switch (statement.op) {
    case Op::Block:
        return execute(statement);
    case Op::Action:
        return execute(m_context.definition.actions[statement.index].code->tree);
    case Op::If:
        return branch(statement);
    case Op::Send:
        return send(statement);
    case Op::Cancel:
        return cancel(statement.literal);
    default:
        break;
    }
    const Evaluator::Arguments arguments(m_evaluator, statement.args);
    if (m_evaluator.failed()) {
        return;
    }
    if (statement.op == Op::Assign) {
        m_context.write(statement.index, arguments.values().front());
    } else if (statement.op == Op::Command) {
        m_context.host.command(statement.index, arguments.values());
    } else if (statement.op == Op::Log) {
        m_context.host.log(arguments.values().front());
    } else {
        const Envelope envelope{{Event::Kind::Declared, statement.index}, m_context.self()};
        m_context.state.pending.edit().raised.append(envelope, arguments.values());
    }
}

void CodeRunner::startTask(StateIndex state) {
    const Node& call = m_context.definition.states[state].task->tree;
    const Evaluator::Arguments arguments(m_evaluator, call.args);
    if (succeeded({"task", state})) {
        Ongoing& ongoing = m_context.state.editOngoing();
        ongoing.tasks.push_back({state, ++ongoing.lastTask});
        m_context.host.startTask(ongoing.lastTask, call.index, arguments.values());
    }
}

void CodeRunner::cancelTask(StateIndex state) {
    m_context.state.pending.edit().queue.eraseIf([state](const Envelope& envelope) {
        return envelope.event.isTaskOutcome() && envelope.event.index == state;
    });
    std::vector<Ongoing::Task>& tasks = m_context.state.editOngoing().tasks;
    if (const auto running = std::ranges::find(tasks, state, &Ongoing::Task::state); running != tasks.end()) {
        const TaskId task = running->id;
        tasks.erase(running);
        m_context.host.cancelTask(task, m_context.definition.taskOf(state));
    }
}

void CodeRunner::branch(const Node& statement) {
    const std::vector<Node>& parts = statement.args;
    std::size_t next = 0;
    while (next + 1 < parts.size() && !m_evaluator.truth(parts[next])) {
        next += 2;
    }
    if (next < parts.size() && !m_evaluator.failed()) {
        execute(parts[(std::min)(next + 1, parts.size() - 1)]);
    }
}

void CodeRunner::send(const Node& statement) {
    const std::span<const Node> args = statement.args;
    const Node& delay = args[args.size() - 2];
    const Node& recipient = args.back();
    const Evaluator::Arguments params(m_evaluator, args.first(args.size() - 2));
    Envelope envelope{{Event::Kind::Declared, statement.index}, m_context.self()};
    if (delay.op != Op::Absent) {
        envelope.due = m_context.state.now + (std::max)(0, m_evaluator.integer(delay));
    }
    if (recipient.op != Op::Absent) {
        Value agent = m_evaluator.value(recipient);
        envelope.recipient = agent == envelope.sender ? Value() : std::move(agent);
    }
    if (m_evaluator.failed()) {
        return;
    }
    if (!statement.literal.text().empty()) {
        cancel(statement.literal);
        envelope.label = statement.literal;
    }
    if (delay.op != Op::Absent) {
        m_context.state.pending.edit().timers.insertByDue(std::move(envelope), params.values());
    } else if (envelope.isForAnother()) {
        m_context.host.message(statement.index, envelope.recipient, params.values());
    } else {
        m_context.state.pending.edit().queue.append(std::move(envelope), params.values());
    }
}

void CodeRunner::cancel(const Value& label) {
    if (Pending* pending = m_context.state.pending.get()) {
        const auto hasLabel = [&label](const Envelope& envelope) { return envelope.label == label; };
        pending->timers.eraseIf(hasLabel);
        pending->queue.eraseIf(hasLabel);
    }
}

} // namespace statewick
