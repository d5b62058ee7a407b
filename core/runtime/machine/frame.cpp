#include "core/runtime/machine/frame.h"

#include "core/runtime/machine/evaluator.h"

#include <algorithm>

namespace statewick {
namespace {

/// These depend on their operands alone, and cannot fault.
constexpr Op pureOps[] = {Op::Literal,     Op::Constant,     Op::Count,    Op::Not,      Op::And,
                          Op::Or,          Op::Equal,        Op::NotEqual, Op::Less,     Op::LessEqual,
                          Op::Greater,     Op::GreaterEqual, Op::Negate,   Op::Subtract, Op::Multiply,
                          Op::Conditional, Op::Min,          Op::Max,      Op::Abs,      Op::ToFloat,
                          Op::Truncate,    Op::Round,        Op::Length,   Op::ToString};

std::vector<bool> variablesThatTicksWrite(const Definition& definition) {
    std::vector<bool> isWritten(definition.variables.size());
    std::vector<bool> isActionSeen(definition.actions.size());
    std::vector<const Code*> blocks;
    for (const Definition::State& state : definition.states) {
        if (state.tick) {
            blocks.push_back(state.tick.get());
        }
    }
    for (std::size_t next = 0; next < blocks.size(); ++next) {
        forEachNode(blocks[next]->tree, [&](const Node& node) {
            if (node.op == Op::Assign) {
                isWritten[node.index] = true;
            } else if (node.op == Op::Action && !isActionSeen[node.index]) {
                isActionSeen[node.index] = true;
                blocks.push_back(definition.actions[node.index].code.get());
            }
        });
    }
    return isWritten;
}

/// Links a leaf's stages from the last to the first, so that each knows where it leads.
class FramePlanner {
public:
    FramePlanner(const Program& program, const std::vector<bool>& isTicked, Frame& frame)
        : m_program(program), m_definition(program.definition()), m_isTicked(isTicked), m_frame(frame),
          m_anyState(program) {}

    void plan(StateIndex leaf) {
        std::vector<int> scratch;
        for (const Event::Kind kind : {Event::Kind::None, Event::Kind::Tick}) {
            const std::span<const int> candidates = m_program.candidates(leaf, {kind}, {}, scratch);
            std::for_each(candidates.rbegin(), candidates.rend(),
                          [this](int each) { prependTransition(each); });
        }
        for (StateIndex state = leaf; state != noState; state = m_definition.tree.parent(state)) {
            const PreparedBlock tick = m_program.facts(state).tick;
            m_frame.hasTicks = m_frame.hasTicks || m_definition.states[state].tick;
            std::for_each(tick.rbegin(), tick.rend(),
                          [this](const PreparedStatement& each) { prependStatement(*each.tree); });
        }
    }

private:
    using Stage = Frame::Stage;

    /// How far from a constant some code is. Each allows all that the one before does.
    enum class Reach : std::uint8_t { Fixed, Steady, Calm, Outward };

    Reach ownReachOf(const Node& node) {
        switch (node.op) {
        case Op::Variable:
            return m_isTicked[node.index] ? Reach::Calm : Reach::Steady;
        case Op::InState:
            return Reach::Steady;
        case Op::Guard:
            return reachWithinBudget(m_definition.guards[node.index].code->tree);
        case Op::Action:
            return reachWithinBudget(m_definition.actions[node.index].code->tree);
        case Op::Add:
            return node.type == Type::String ? Reach::Outward : Reach::Fixed;
        case Op::Divide:
        case Op::Remainder:
            return reachWithinBudget(node.args[1]) == Reach::Fixed && valueOf(node.args[1]).asFloat() != 0
                       ? Reach::Fixed
                       : Reach::Outward;
        case Op::Param:
        case Op::Elapsed:
        case Op::EventName:
        case Op::EventSender:
        case Op::EventDt:
        case Op::Resumed:
        case Op::Block:
        case Op::Assign:
        case Op::If:
            return Reach::Calm;
        default:
            return std::ranges::count(pureOps, node.op) > 0 ? Reach::Fixed : Reach::Outward;
        }
    }

    Reach reachWithinBudget(const Node& node) {
        Reach reach = --m_nodesLeft < 0 ? Reach::Outward : ownReachOf(node);
        for (auto each = node.args.begin(); each != node.args.end() && reach != Reach::Outward; ++each) {
            reach = (std::max)(reach, reachWithinBudget(*each));
        }
        return reach;
    }

    /// Long code is left to the scheduler, whose own cost is small beside it.
    Reach reachOf(const Node& node) {
        constexpr int mostNodes = 64;
        m_nodesLeft = mostNodes;
        return reachWithinBudget(node);
    }

    Value valueOf(const Node& fixed) {
        const StepContext context(m_program, m_anyState, nullptr, nullptr);
        return Evaluator(context).value(fixed);
    }

    bool isFull() const { return m_frame.stages.size() >= Frame::mostStages; }

    const Stage* add(Stage stage) {
        return isFull() ? &Frame::handOver : &m_frame.stages.emplace_back(std::move(stage));
    }

    /// Nothing if its arguments are not calm, or too many.
    std::optional<Stage> stageOfCall(const Node& call) {
        Reach reach = call.args.size() > Frame::mostArguments ? Reach::Outward : Reach::Fixed;
        for (const Node& argument : call.args) {
            reach = (std::max)(reach, reachOf(argument));
        }
        if (reach == Reach::Outward) {
            return std::nullopt;
        }
        Stage stage{.type = call.type, .index = call.index, .node = &call};
        if (call.op == Op::Command) {
            stage.takesDt = call.args.size() == 1 && call.args[0].op == Op::EventDt;
            stage.kind =
                reach == Reach::Fixed || stage.takesDt ? Stage::Kind::Command : Stage::Kind::AnyCommand;
        } else {
            stage.kind = reach == Reach::Fixed ? Stage::Kind::Poll : Stage::Kind::AnyPoll;
        }
        if (reach == Reach::Fixed) {
            std::ranges::transform(call.args, std::back_inserter(stage.arguments),
                                   [this](const Node& argument) { return valueOf(argument); });
        }
        return stage;
    }

    void prependStatement(const Node& statement) {
        std::optional<Stage> stage;
        if (statement.op == Op::Command) {
            stage = stageOfCall(statement);
        } else if (reachOf(statement) != Reach::Outward) {
            stage = Stage{.kind = Stage::Kind::Run, .node = &statement};
        }
        if (!stage || isFull()) {
            m_frame.isUsable = false;
            return;
        }
        stage->next[0] = m_frame.first;
        m_frame.first = add(std::move(*stage));
    }

    void prependTransition(int index) {
        const SharedCode& guard = m_definition.transitions[index].guard;
        if (!guard || reachOf(guard->tree) <= Reach::Steady) {
            m_frame.steady.push_back(index);
            return;
        }
        const Stage* const otherwise = m_frame.first;
        m_frame.first = condition(guard->tree, &Frame::handOver, otherwise);
        if (m_program.transitionFacts(index).hasExtraConditions) {
            m_frame.first =
                add({.kind = Stage::Kind::Allowed, .index = index, .next = {otherwise, m_frame.first}});
        }
    }

    const Stage* condition(const Node& node, const Stage* ifTrue, const Stage* ifFalse) {
        if (isFull() || --m_conditionsLeft < 0) {
            return &Frame::handOver;
        }
        if (const std::optional<SimpleGuard> simple = simplifyGuard(m_definition, node)) {
            return add({.kind = Stage::Kind::Test, .next = {ifFalse, ifTrue}, .simpleGuard = *simple});
        }
        if (reachOf(node) != Reach::Outward) {
            return add({.kind = Stage::Kind::Holds, .next = {ifFalse, ifTrue}, .node = &node});
        }
        if (node.op == Op::And || node.op == Op::Or) {
            const Stage*& undecided = node.op == Op::And ? ifTrue : ifFalse;
            std::for_each(node.args.rbegin(), node.args.rend(),
                          [&](const Node& operand) { undecided = condition(operand, ifTrue, ifFalse); });
            return undecided;
        }
        switch (node.op) {
        case Op::Guard:
            return condition(m_definition.guards[node.index].code->tree, ifTrue, ifFalse);
        case Op::Not:
            return condition(node.args[0], ifFalse, ifTrue);
        case Op::Query:
            return poll(node, nullptr, {ifFalse, ifFalse, ifTrue});
        default:
            return node.op >= Op::Equal && node.op <= Op::GreaterEqual ? comparison(node, ifTrue, ifFalse)
                                                                       : &Frame::handOver;
        }
    }

    const Stage* comparison(const Node& node, const Stage* ifTrue, const Stage* ifFalse) {
        const auto ifAnyOf = [&](std::initializer_list<Op> ops) {
            return std::ranges::count(ops, node.op) > 0 ? ifTrue : ifFalse;
        };
        const Stage* const less = ifAnyOf({Op::Less, Op::LessEqual, Op::NotEqual});
        const Stage* const equal = ifAnyOf({Op::Equal, Op::LessEqual, Op::GreaterEqual});
        const Stage* const greater = ifAnyOf({Op::Greater, Op::GreaterEqual, Op::NotEqual});
        const Node& left = node.args.front();
        const Node& right = node.args.back();
        if (reachOf(right) != Reach::Outward) {
            return poll(left, &right, {less, equal, greater});
        }
        return reachOf(left) != Reach::Outward ? poll(right, &left, {greater, equal, less})
                                               : &Frame::handOver;
    }

    /// With no bound, it is 0.
    const Stage* poll(const Node& asked, const Node* bound, const std::array<const Stage*, 3>& next) {
        const Node& query = asked.op == Op::ToFloat ? asked.args[0] : asked;
        std::optional<Stage> stage =
            query.op == Op::Query && !isStringOrAgent(query.type) ? stageOfCall(query) : std::nullopt;
        if (!stage) {
            return &Frame::handOver;
        }
        if (bound && reachOf(*bound) == Reach::Fixed) {
            stage->bound = valueOf(*bound).asFloat();
        } else {
            stage->computedBound = bound;
        }
        if (stage->computedBound || m_definition.host[query.index].result->isRestricted()) {
            stage->kind = Stage::Kind::AnyPoll;
        }
        stage->next = next;
        return add(std::move(*stage));
    }

    const Program& m_program;
    const Definition& m_definition;
    const std::vector<bool>& m_isTicked;
    Frame& m_frame;
    MachineState m_anyState;
    int m_nodesLeft = 0;
    /// Named guards can hold a million parts that make no stage.
    int m_conditionsLeft = 4 * Frame::mostStages;
};

} // namespace

const Frame::Stage Frame::end{.kind = Stage::Kind::End};
const Frame::Stage Frame::handOver{.kind = Stage::Kind::HandOver};

const Frame& Frames::plan(StateIndex leaf) const {
    const std::lock_guard<std::mutex> lock(m_lock);
    if (m_planned.empty()) {
        m_isTicked = variablesThatTicksWrite(m_program.definition());
    }
    // Another thread may have been quicker.
    if (!m_byLeaf[leaf].load(std::memory_order_relaxed)) {
        Frame& frame = *m_planned.emplace_back(std::make_unique<Frame>());
        FramePlanner(m_program, m_isTicked, frame).plan(leaf);
        m_byLeaf[leaf].store(&frame, std::memory_order_release);
    }
    return *m_byLeaf[leaf].load(std::memory_order_relaxed);
}

} // namespace statewick
