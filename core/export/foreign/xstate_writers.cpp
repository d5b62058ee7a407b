#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/lowering.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/running_elsewhere.h"
#include "core/export/foreign/script_writer.h"
#include "core/export/foreign/writers.h"
#include "core/export/foreign/xstate_config.h"
#include "core/export/foreign/xstate_limits.h"

#include <fmt/format.h>

namespace statewick::foreign {
namespace {

Definition loweredForXstate(Conversion& conversion) {
    Definition chart =
        forAnotherRuntime(lowered(conversion, RootTransitions::SpreadToSpareGuards), conversion);
    listXstateDepartures(chart, conversion);
    return chart;
}

constexpr std::string_view xstateInputHelper = R"js(function withInputs(node, inputs) {
  const children = Object.entries(node.states ?? {}).map(([key, child]) => [key, withInputs(child, inputs)]);
  const input = node.invoke && inputs[node.invoke.id];
  return {...node, ...(input && {invoke: {...node.invoke, input}}), states: Object.fromEntries(children)};
}
)js";

/// Writes the config, and around it an implementation of each name that it uses.
class XstateModuleWriter {
public:
    explicit XstateModuleWriter(Conversion& conversion)
        : m_conversion(conversion), m_chart(loweredForXstate(conversion)),
          m_config(xstateConfigFor(m_chart, conversion, XstateFile::WithCode)),
          m_script(m_chart, conversion, dialect()) {}

    std::string write() {
        std::string implementations = section("guards", m_config.guards, &XstateModuleWriter::wholeGuard);
        implementations += section("actions", m_config.actions, &XstateModuleWriter::action);
        implementations += section("delays", m_config.delays, &XstateModuleWriter::delay);
        implementations += section("actors", {}, nullptr);
        const std::string config = configWithCode();
        const std::string helpers =
            m_script.helpers().append(m_config.statesWithInput.empty() ? "" : xstateInputHelper);
        return fmt::format("// {}\nimport {{{}}} from 'xstate';\n\nexport const config = {};\n\n{}{}{}{}"
                           "  return setup({{\n{}  }}).createMachine({});\n}}\n",
                           foreignNotice, join({m_imports.begin(), m_imports.end()}, ", "),
                           indentedJson(m_config.machine), constants() + variants(), helpers,
                           helpers.empty() ? "" : "\n", heading(), implementations, config);
    }

private:
    using Implement = std::string (XstateModuleWriter::*)(const Node&);

    ScriptDialect dialect() {
        ScriptDialect dialect{.variableOwner = "context",
                              .constantOwner = "constants",
                              .hostOwner = "game",
                              .paramOwner = "event",
                              .eventName = "event.type",
                              .helperEvent = "{name: event.type, data: event}",
                              .eventArgument = "event",
                              .unnamedEventPrefixes = {"xstate.after.", "xstate.init"},
                              .doneEventPrefix = std::string(xstateDonePrefix),
                              .inState = [this](StateIndex state) { return stateIn(state); },
                              .nameOfEvent = {}};
        dialect.nameOfEvent = [this](const std::string& name) {
            const StateIndex state =
                name.starts_with(doneEventPrefix)
                    ? m_chart.tree.atPath(std::string_view(name).substr(doneEventPrefix.size()))
                    : noState;
            return state == noState ? name : std::string(xstateDonePrefix) + m_config.stateIds[state];
        };
        return dialect;
    }

    std::string constants() const {
        std::string lines;
        for (const Definition::Constant& constant : m_chart.constants) {
            lines += fmt::format("  {}: {},\n", scriptKey(constant.name), scriptLiteral(constant));
        }
        return lines.empty() ? lines
                             : fmt::format("const {} = {{\n{}}};\n\n",
                                           m_chart.variants.empty() ? "constants" : "usualConstants", lines);
    }

    std::string variants() const {
        std::string lines;
        for (const Definition::Variant& variant : m_chart.variants) {
            ScriptWriter::Fields changed;
            for (const auto& [index, values] : variant.constants) {
                Definition::Constant constant = m_chart.constants[index];
                constant.values = values;
                changed.emplace_back(constant.name, scriptLiteral(constant));
            }
            ScriptWriter::Fields context;
            for (const auto& [index, value] : variant.variables) {
                context.emplace_back(m_chart.variables[index].name,
                                     scriptLiteral(m_chart.variables[index].clamped(value)));
            }
            lines += fmt::format("  {}: {{constants: {}, context: {}}},\n", scriptKey(variant.name),
                                 scriptObject(changed), scriptObject(context));
        }
        return lines.empty() ? lines : fmt::format("export const variants = {{\n{}}};\n\n", lines);
    }

    std::string heading() const {
        if (m_chart.variants.empty()) {
            return "/** `game` has the chart's host functions. */\nexport function machineFor(game) {\n";
        }
        return fmt::format("/** `game` has the chart's host functions. `variant` is a key of `variants`, or "
                           "is left out. */\n"
                           "export function machineFor(game, variant) {{\n"
                           "  const chosen = variant === undefined ? {{}} : variants[variant];\n"
                           "  if (!chosen) throw new Error('there is no variant ' + variant);\n{}",
                           m_chart.constants.empty()
                               ? ""
                               : "  const constants = {...usualConstants, ...chosen.constants};\n");
    }

    /// The config, with the functions that `setup` cannot supply by name.
    std::string configWithCode() {
        std::string inputs;
        for (const StateIndex state : m_config.statesWithInput) {
            const SharedCode& task = m_chart.states[state].task;
            const std::string input =
                m_conversion.uses(task, Op::InState) ? "{}" : scriptObject(m_script.inputOf(task->tree));
            inputs += fmt::format("    {}: {},\n", scriptKey(m_config.stateIds[state]),
                                  lambda(fmt::format("({})", input)));
        }
        std::string config =
            inputs.empty() ? "config" : fmt::format("withInputs(config, {{\n{}  }})", inputs);
        const auto isInput = [](const Definition::Field& variable) {
            return variable.input != InputKind::None;
        };
        if (m_chart.variants.empty() && std::ranges::none_of(m_chart.variables, isInput)) {
            return config;
        }
        return fmt::format("{{...{}, context: ({{input}}) => ({{...config.context, {}...input}})}}", config,
                           m_chart.variants.empty() ? "" : "...chosen.context, ");
    }

    std::string section(std::string_view key, const std::map<std::string, XstateConfig::Named>& names,
                        Implement implement) {
        std::string lines;
        for (const int index : m_config.hostFunctions) {
            const Definition::HostFunction& function = m_chart.host[index];
            if (key == (function.isTask ? "actors" : function.result ? "guards" : "actions")) {
                lines += fmt::format("      {}: {},\n", scriptKey(function.name),
                                     function.isTask ? actor(function) : hostCall(function));
            }
        }
        for (const auto& [name, named] : names) {
            m_script.setTransition(named.transition);
            lines += fmt::format("      {}: {},\n", scriptKey(name), (this->*implement)(named.code->tree));
        }
        return lines.empty() ? lines : fmt::format("    {}: {{\n{}    }},\n", key, lines);
    }

    static std::string hostCall(const Definition::HostFunction& function) {
        std::vector<std::string> arguments;
        arguments.reserve(function.params.size());
        for (const Definition::Field& param : function.params) {
            arguments.push_back(scriptMember("params", param.name));
        }
        return fmt::format("({}) => {}({})", arguments.empty() ? "" : "_, params",
                           scriptMember("game", function.name), join(arguments, ", "));
    }

    std::string actor(const Definition::HostFunction& task) {
        std::string arguments;
        for (const Definition::Field& param : task.params) {
            arguments.append(scriptMember("input", param.name)).append(", ");
        }
        return imported(
            "fromPromise",
            fmt::format(
                "async ({{{}signal}}) => {{ if (await {}({}signal) === false) throw new Error({}); }}",
                arguments.empty() ? "" : "input, ", scriptMember("game", task.name), arguments,
                scriptLiteral(task.name + " failed")));
    }

    /// An arrow function that takes those of XState's arguments that its body may need.
    static std::string lambda(const std::string& body) {
        std::vector<std::string> needed;
        for (const char* argument : {"context", "event", "enqueue"}) {
            if (body.find(argument) != std::string::npos) {
                needed.emplace_back(argument);
            }
        }
        return fmt::format("({}) => {}", needed.empty() ? "" : '{' + join(needed, ", ") + '}', body);
    }

    std::string imported(const char* function, const std::string& arguments) {
        m_imports.insert(function);
        return fmt::format("{}({})", function, arguments);
    }

    std::string stateIn(StateIndex state) {
        return isHistory(m_chart.kindOf(state))
                   ? "() => false"
                   : imported("stateIn", fmt::format("'#{}'", m_config.stateIds[state]));
    }

    std::string wholeGuard(const Node& condition) {
        return isXstateGuard(m_chart, m_conversion, condition) ? guard(condition) : "() => false";
    }

    std::string guard(const Node& condition) {
        if (condition.op == Op::InState) {
            return m_script.expression(condition);
        }
        if (!m_conversion.uses(condition, Op::InState)) {
            return lambda(m_script.expression(condition));
        }
        if (condition.op == Op::Guard) {
            return guard(m_chart.guards[condition.index].code->tree);
        }
        std::vector<std::string> operands;
        for (const Node& operand : condition.args) {
            operands.push_back(m_conversion.isTooLarge() ? std::string() : guard(operand));
        }
        return condition.op == Op::Not
                   ? imported("not", operands.front())
                   : imported(condition.op == Op::And ? "and" : "or", '[' + join(operands, ", ") + ']');
    }

    std::string delay(const Node& node) { return lambda(m_script.delay(node)); }

    /// One action for a whole block.
    std::string action(const Node& block) {
        std::vector<std::string> steps;
        collectSteps(block, steps);
        return steps.size() == 1 ? steps.front() : imported("enqueueActions", lambda(enqueued(steps)));
    }

    static std::string enqueued(const std::vector<std::string>& steps) {
        std::string body = "{";
        for (const std::string& step : steps) {
            body += fmt::format(" enqueue({});", step);
        }
        return body + " }";
    }

    /// Each step is an action of its own, so that it sees what the steps before it have assigned.
    void collectSteps(const Node& statement, std::vector<std::string>& steps) {
        constexpr std::size_t bytesPerStep = 24;
        if (!m_conversion.spend(bytesPerStep)) {
            return;
        }
        if (statement.op == Op::Block) {
            for (const Node& each : statement.args) {
                collectSteps(each, steps);
            }
        } else if (statement.op == Op::Action) {
            if (const SharedCode& code = m_chart.actions[statement.index].code) {
                collectSteps(code->tree, steps);
            }
        } else if (!m_conversion.uses(statement, Op::InState)) {
            const bool isOwnSend = statement.op == Op::Send && isSentToSelf(statement);
            if (statement.op == Op::Cancel || (isOwnSend && !statement.literal.text().empty())) {
                steps.push_back(imported("cancel", scriptLiteral(statement.literal)));
            }
            if (statement.op != Op::Cancel) {
                steps.push_back(isOwnSend || statement.op == Op::Raise ? eventStep(statement)
                                                                       : otherStep(statement));
            }
        }
    }

    std::string eventStep(const Node& statement) {
        std::string fields;
        for (const auto& [name, value] : m_script.fieldsOf(statement)) {
            fields += name == "type" ? std::string() : fmt::format(", {}: {}", scriptKey(name), value);
        }
        std::string event =
            fmt::format("{{type: {}{}}}", scriptLiteral(m_chart.events[statement.index].name), fields);
        event = fields.empty() ? event : lambda('(' + event + ')');
        if (statement.op == Op::Raise) {
            return imported("raise", event);
        }
        const Node& wait = statement.args[statement.args.size() - 2];
        if (wait.op == Op::Absent) {
            return imported("sendTo", "({self}) => self, " + event);
        }
        const std::string id =
            statement.literal.text().empty() ? "" : ", id: " + scriptLiteral(statement.literal);
        return imported("raise",
                        fmt::format("{}, {{delay: {}{}}}", event,
                                    constantValue(m_chart, wait) ? m_script.delay(wait) : delay(wait), id));
    }

    std::string otherStep(const Node& statement) {
        switch (statement.op) {
        case Op::Assign:
            return imported("assign",
                            fmt::format("{{{}: {}}}", scriptKey(m_chart.variables[statement.index].name),
                                        lambda(m_script.assigned(statement))));
        case Op::Log:
            return imported("log", lambda(m_script.expression(statement.args[0])));
        case Op::If:
            return imported("enqueueActions", lambda(branches(statement.args)));
        default:
            return lambda(m_script.call(statement));
        }
    }

    std::string branches(const std::vector<Node>& parts) {
        std::vector<std::string> arms;
        for (std::size_t next = 0; next < parts.size(); next += 2) {
            const bool isElse = next + 1 == parts.size();
            std::vector<std::string> steps;
            collectSteps(parts[isElse ? next : next + 1], steps);
            arms.push_back(
                isElse ? enqueued(steps)
                       : fmt::format("if ({}) {}", m_script.expression(parts[next]), enqueued(steps)));
        }
        return fmt::format("{{ {} }}", join(arms, " else "));
    }

    Conversion& m_conversion;
    Definition m_chart;
    XstateConfig m_config;
    ScriptWriter m_script;
    std::set<std::string> m_imports{"setup"};
};

} // namespace

std::string writeXstateJson(Conversion& conversion) {
    const Definition chart = loweredForXstate(conversion);
    return indentedJson(xstateConfigFor(chart, conversion, XstateFile::JsonAlone).machine) + '\n';
}

std::string writeXstateModule(Conversion& conversion) {
    return XstateModuleWriter(conversion).write();
}

} // namespace statewick::foreign
