#include "core/verify/abstraction/precision.h"

#include "core/verify/abstraction/few_values.h"

#include <cmath>

namespace statewick::abstraction {
namespace {

/// The values at which a new cell starts.
using Cuts = std::set<double>;

/// How far cuts fall short of telling all about a value.
enum class Use : std::uint8_t {
    Plain,
    Compared, ///< with another that varies
    Summed,
};

struct Wishes {
    Cuts cuts;
    Use use = Use::Plain;
};

/// Both sides of each value, which makes it a cell of its own.
Cuts cutsAround(const std::set<double>& values) {
    Cuts cuts;
    for (const double value : values) {
        cuts.insert({value, above(value, Type::Float)});
    }
    return cuts;
}

/// Follows each comparison back to the variables and the game's values that decide it.
class CutFinder {
public:
    CutFinder(const Program& program, const ValueRanges& ranges, const Focus& focus)
        : m_program(program), m_definition(program.definition()), m_ranges(ranges),
          m_few(m_definition, ranges), m_focus(focus) {
        // Each round carries cuts one assignment further.
        for (int round = 0; round < 3; ++round) {
            m_definition.forEachCode([this](const Code& code) {
                forEachNode(code.tree, [this](const Node& node) { visit(node); });
            });
        }
        for (const Definition::Transition& transition : m_definition.transitions) {
            for (const SharedCode& amount : {transition.after, transition.weight, transition.cooldown}) {
                if (amount) {
                    want(amount->tree, {1});
                }
            }
        }
        for (const Definition::Alarm& alarm : m_definition.alarms) {
            named[{Op::Elapsed, alarm.state}].cuts.insert(alarm.at);
        }
    }

    bool isTracked(int variable) const {
        return m_focus.variables.contains(variable) ||
               m_definition.variables[variable].input == InputKind::Always;
    }

    /// By the operation that reads the value, and its index.
    std::map<std::pair<Op, int>, Wishes> named;
    std::map<const Node*, Wishes> draws;

private:
    static constexpr std::size_t mostCuts = 40;

    void visit(const Node& node) {
        const std::vector<Node>& args = node.args;
        if (node.op >= Op::Equal && node.op <= Op::GreaterEqual) {
            compare(node.op, args[0], args[1], false);
            compare(node.op, args[1], args[0], true);
        } else if (node.op == Op::Divide || node.op == Op::Remainder) {
            want(args[1], cutsAround({0}));
        } else if (node.op == Op::Item) {
            want(args[0], {0, static_cast<double>(m_definition.constants[node.index].values.size())});
        } else if (node.op == Op::Random) {
            draws[&node];
            compare(Op::Greater, args[0], args[1], false);
            compare(Op::Greater, args[1], args[0], true);
        } else if (node.op == Op::Chance) {
            want(args[0], {above(0, Type::Float), 1});
        } else if (node.op == Op::Elapsed) {
            named[{node.op, node.index}];
        } else if (node.op == Op::Assign && isTracked(node.index)) {
            assign(node.index, args[0]);
        } else if (node.op == Op::Raise || node.op == Op::Send) {
            if (node.op == Op::Send && args.back().op != Op::Absent) {
                want(args.back(), cutsAround({m_ranges.of(m_program.defaultSelf()).low}));
            }
            if (node.op == Op::Send) {
                want(args[args.size() - 2], {1});
            }
            for (std::size_t position = 0; position < m_definition.events[node.index].params.size();
                 ++position) {
                want(args[position], Cuts(named[{Op::Param, m_program.paramAt(node.index, position)}].cuts));
            }
        }
    }

    void compare(Op op, const Node& side, const Node& other, bool isMirrored) {
        const Interval range = m_ranges.of(other);
        if (!range.isPoint()) {
            Cuts cuts = other.op == Op::Variable ? named[{other.op, other.index}].cuts : Cuts();
            const Interval whole = Interval::whole(other.type);
            const bool isHeld =
                side.op == Op::Variable && m_definition.variables[side.index].input != InputKind::Always;
            if (range.low > whole.low) {
                cuts.merge(isHeld ? cutsAround({range.low}) : Cuts{range.low});
            }
            if (range.high < whole.high) {
                cuts.merge(isHeld ? cutsAround({range.high}) : Cuts{above(range.high, Type::Float)});
            }
            if (m_focus.isFine()) {
                cuts.merge(cutsAround(m_few.of(other)));
            }
            want(side, cuts, Use::Compared);
        } else if (op == Op::Equal || op == Op::NotEqual || !isDirect(side)) {
            want(side, cutsAround({range.low}));
        } else {
            const bool endsBelow = (op == Op::Less || op == Op::GreaterEqual) != isMirrored;
            want(side, {endsBelow ? range.low : above(range.low, Type::Float)});
        }
    }

    static bool isDirect(const Node& node) { return node.op <= Op::Query || node.op == Op::Random; }

    void assign(int variable, const Node& value) {
        bool readsItself = false;
        forEachNode(value, [&](const Node& node) {
            readsItself = readsItself || (node.op == Op::Variable && node.index == variable);
        });
        const Interval range = m_ranges.of(value);
        Wishes& wishes = named[{Op::Variable, variable}];
        if (m_focus.isFine() && value.type == Type::Float) {
            wishes.cuts.merge(cutsAround(m_few.ofVariable(variable)));
        }
        if (readsItself) {
            m_counters.insert(variable);
            want(value, {}, Use::Summed);
        } else if (!range.isPoint()) {
            want(value, Cuts(wishes.cuts), wishes.use);
        } else if (wishes.use != Use::Plain || m_focus.isFine() || isStringOrAgent(value.type)) {
            wishes.cuts.merge(cutsAround({range.low}));
        }
    }

    void want(const Node& node, const Cuts& cuts, Use use = Use::Plain) {
        const std::vector<Node>& args = node.args;
        switch (node.op) {
        case Op::Variable:
        case Op::Param:
        case Op::Query:
        case Op::Elapsed:
        case Op::EventSender:
            return add(named[{node.op, node.index}], cuts, use);
        case Op::Random:
            return add(draws[&node], cuts, use);
        case Op::ToFloat:
            return want(args[0], cuts, use);
        case Op::Min:
        case Op::Max:
            if (m_focus.isFine()) {
                want(args[0], cutsAround(m_few.of(args[1])), use);
                want(args[1], cutsAround(m_few.of(args[0])), use);
            }
            [[fallthrough]];
        case Op::Conditional:
            want(args[args.size() - 2], cuts, use);
            return want(args.back(), cuts, use);
        case Op::Truncate:
        case Op::Round:
            return want(
                args[0],
                mapped(cuts, [&](double cut) { return std::ceil(cut) - (node.op == Op::Round ? 0.5 : 0); }),
                use);
        case Op::Abs:
            want(args[0], cuts, use);
            [[fallthrough]];
        case Op::Negate:
            return want(args[0], mapped(cuts, std::negate()), use);
        case Op::Item:
        case Op::Remainder:
            return wantEach(args[0],
                            node.op == Op::Item
                                ? static_cast<double>(m_definition.constants[node.index].values.size())
                                : m_ranges.of(args[1]).high);
        default:
            if (isNumeric(node.type) && args.size() == 2) {
                wantOperand(node, 0, cuts, use);
                wantOperand(node, 1, cuts, use);
            }
        }
    }

    /// Undoes the operation if the other operand is fixed. Otherwise only the sign is worth knowing.
    void wantOperand(const Node& node, std::size_t position, const Cuts& cuts, Use use) {
        const Node& operand = node.args[position];
        const Interval other = m_ranges.of(node.args[1 - position]);
        if (!other.isPoint() || other.low == 0 || (node.op == Op::Divide && position == 1)) {
            const bool isCounter = operand.op == Op::Variable && m_counters.contains(operand.index);
            return want(operand, isCounter ? Cuts() : cutsAround({0}), Use::Summed);
        }
        const auto undo = [&](double cut) {
            cut = node.type == Type::Int ? std::ceil(cut) : cut;
            switch (node.op) {
            case Op::Add:
                return cut - other.low;
            case Op::Subtract:
                return position == 0 ? cut + other.low : other.low - cut;
            default:
                return node.op == Op::Multiply ? cut / other.low : cut * other.low;
            }
        };
        want(operand, mapped(cuts, undo), use);
    }

    void wantEach(const Node& node, double count) {
        Cuts cuts;
        for (int value = 0; value <= count && count <= 16; ++value) {
            cuts.insert(value);
        }
        want(node, cuts, Use::Summed);
    }

    template <class Map>
    static Cuts mapped(const Cuts& cuts, Map map) {
        Cuts all;
        for (const double cut : cuts) {
            // A cut that lies just above another stands for the same value.
            all.merge(
                cutsAround({map(cuts.contains(below(cut, Type::Float)) ? below(cut, Type::Float) : cut)}));
        }
        return all;
    }

    static void add(Wishes& wishes, const Cuts& cuts, Use use) {
        if (wishes.cuts.size() < mostCuts) {
            wishes.cuts.insert(cuts.begin(), cuts.end());
        }
        wishes.use = std::max(wishes.use, use);
    }

    const Program& m_program;
    const Definition& m_definition;
    const ValueRanges& m_ranges;
    const FewValues m_few;
    const Focus& m_focus;
    /// The variables that are worked out from themselves.
    std::set<int> m_counters;
};

Partition partitionOf(Interval range, Type type, const Wishes& wishes) {
    Partition partition{{range}, {}};
    for (double cut : type == Type::Bool ? Cuts{1} : wishes.cuts) {
        cut = type == Type::Float ? cut : std::ceil(cut);
        if (cut > partition.cells.back().low && cut <= range.high) {
            partition.cells.back().high = below(cut, type);
            partition.cells.push_back({cut, range.high});
        }
    }
    partition.offers = partition.cells;
    constexpr double large = 1e6;
    for (const double sample : {large, -large, 1.0, -1.0, 0.0}) {
        const Interval single = Interval::point(sample).clampedTo(range);
        const bool isWanted = wishes.use >= (std::abs(sample) == large ? Use::Compared : Use::Summed);
        if (isWanted && isNumeric(type) && std::ranges::count(partition.offers, single) == 0) {
            partition.offers.push_back(single);
        }
    }
    return partition;
}

/// Gives each int a cell, from below the lowest cut to above the highest, if that makes few.
void refine(Cuts& cuts, Interval range, int reach) {
    constexpr double mostValues = 130;
    Cuts inside;
    std::ranges::copy_if(cuts, std::inserter(inside, inside.end()),
                         [range](double cut) { return cut > range.low && cut < range.high; });
    for (const Interval span :
         {range, inside.empty() ? range : Interval{*inside.begin() - reach, *inside.rbegin() + reach}}) {
        if (span.high - span.low <= mostValues) {
            for (auto value = static_cast<std::int64_t>(span.low);
                 value <= static_cast<std::int64_t>(span.high); ++value) {
                cuts.insert(static_cast<double>(value));
            }
            return;
        }
    }
}

} // namespace

std::pair<int, int> Partition::cellsAround(Interval range) const {
    const auto cellOf = [this](double value) {
        return std::max(
            0,
            static_cast<int>(std::ranges::upper_bound(cells, value, {}, &Interval::low) - cells.begin()) - 1);
    };
    return {cellOf(range.low), cellOf(range.high)};
}

Precision::Precision(const Program& program, const ValueRanges& ranges, const Focus& focus) {
    const Definition& definition = program.definition();
    CutFinder finder(program, ranges, focus);
    const auto ofField = [&](const Definition::Field& field, Interval range, const Wishes& wishes) {
        if (field.enumeration < 0 || (wishes.cuts.empty() && wishes.use == Use::Plain)) {
            return partitionOf(range, field.type, wishes);
        }
        Partition partition;
        for (const Definition::Enumeration::Item& item : definition.enums[field.enumeration].values) {
            partition.cells.push_back(ranges.of(Value(item.name)));
        }
        std::ranges::sort(partition.cells, {}, &Interval::low);
        partition.offers = partition.cells;
        return partition;
    };
    for (int variable = 0; std::cmp_less(variable, definition.variables.size()); ++variable) {
        const Definition::Field& field = definition.variables[variable];
        const Interval range = ranges.ofVariable(variable);
        Wishes wishes = finder.named[{Op::Variable, variable}];
        if (field.input != InputKind::Always && (focus.isFine() || wishes.use != Use::Plain)) {
            wishes.cuts.merge(cutsAround({ranges.of(field.initialValue()).low}));
        }
        if (field.input != InputKind::Always && focus.isFine() && field.type == Type::Int) {
            refine(wishes.cuts, range, focus.reach);
        }
        m_variables.push_back(finder.isTracked(variable) ? ofField(field, range, wishes)
                                                         : Partition{{range}, {range}});
    }
    for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
        std::vector<Partition>& params = m_params.emplace_back();
        for (const Definition::Field& param : definition.events[event].params) {
            params.push_back(ofField(param, ranges.ofField(param),
                                     finder.named[{Op::Param, program.paramAt(event, params.size())}]));
        }
    }
    for (int param = 0; std::cmp_less(param, definition.params.size()); ++param) {
        const Definition::Field& field = definition.params[param];
        m_sentParams.push_back(
            ofField(field, ranges.of(Node{Op::Param, field.type, param}), finder.named[{Op::Param, param}]));
    }
    for (const Definition::HostFunction& function : definition.host) {
        const Wishes& wishes = finder.named[{Op::Query, static_cast<int>(m_answers.size())}];
        m_answers.push_back(function.result
                                ? ofField(*function.result, ranges.ofField(*function.result), wishes)
                                : Partition());
    }
    m_sender = partitionOf(Interval::whole(Type::Agent), Type::Agent, finder.named[{Op::EventSender, 0}]);
    std::erase(m_sender.offers, ranges.of(program.defaultSelf()));
    for (const auto& [random, wishes] : finder.draws) {
        m_draws[random] = partitionOf(ranges.of(*random), Type::Int, wishes);
    }
    for (const auto& [read, wishes] : finder.named) {
        if (read.first == Op::Elapsed) {
            m_clocks[read.second] = partitionOf({0, Interval::whole(Type::Int).high}, Type::Int, wishes);
        }
    }
}

} // namespace statewick::abstraction
