#include "core/verify/play_text.h"

#include "core/base/text.h"
#include "core/debug/scenario_writer.h"
#include "core/expr/typing.h"
#include "core/scenario/expression_text.h"

namespace statewick::inline verification {
namespace {

/// Adds a stub wherever the earlier ones would answer otherwise.
void stubAnswers(const Definition& definition, std::span<const HostAnswer> answers, Stubs& stubs,
                 std::vector<Input>& inputs) {
    for (const HostAnswer& answer : answers) {
        if (stubs.answerTo(answer.function, answer.arguments) == answer.value) {
            continue;
        }
        const bool isOnlyOne = std::ranges::count(answers, answer.function, &HostAnswer::function) == 1;
        const std::vector<Value> arguments = isOnlyOne ? std::vector<Value>() : answer.arguments;
        inputs.push_back(Input::stubFor(definition.host[answer.function].name, arguments, answer.value));
        stubs.answer(answer.function, arguments, answer.value);
    }
}

Input callOf(const Definition& definition, const PlayStep& step) {
    if (step.kind == PlayStep::Kind::Wait) {
        return Input::wait(step.milliseconds);
    }
    if (step.kind == PlayStep::Kind::Set) {
        return Input::set(definition.variables[step.variable].name, step.params.front());
    }
    if (step.endsTask()) {
        return Input::finishTask(definition.host[definition.taskOf(step.state)].name,
                                 step.kind == PlayStep::Kind::Finish, step.olderTasks);
    }
    if (step.kind != PlayStep::Kind::Send) {
        return step.kind == PlayStep::Kind::Start ? Input::start() : Input::step();
    }
    Input send = Input::send(step.event);
    const auto event = std::ranges::find(definition.events, step.event, &Definition::Event::name);
    for (std::size_t index = 0; event != definition.events.end() && index < step.params.size(); ++index) {
        send.arguments.push_back({event->params[index].name, step.params[index]});
    }
    send.sender = step.sender;
    return send;
}

Input inputOf(const Definition& definition, const PlayStep& step, const Reaction& reaction) {
    const int function = step.calls[reaction.call];
    Input input;
    if (reaction.kind == Reaction::Kind::Answer) {
        input = Input::stubFor(definition.host[reaction.answer.function].name, reaction.answer.arguments,
                               reaction.answer.value);
    } else if (reaction.kind == Reaction::Kind::Send) {
        input = callOf(definition, {.kind = PlayStep::Kind::Send,
                                    .event = reaction.event,
                                    .params = reaction.params,
                                    .sender = reaction.sender});
    } else {
        input = Input::finishTask(definition.host[function].name, reaction.kind == Reaction::Kind::Finish,
                                  reaction.olderTasks);
    }
    input.during = definition.host[function].name;
    input.callsBefore =
        static_cast<int>(std::ranges::count(std::span(step.calls).first(reaction.call), function));
    return input;
}

} // namespace

std::vector<Input> inputsOf(const Definition& definition, const Play& play) {
    std::vector<Input> inputs;
    Stubs stubs;
    for (const PlayStep& step : play.steps) {
        stubAnswers(definition, step.answers, stubs, inputs);
        std::ranges::transform(step.rolls, std::back_inserter(inputs), Input::roll);
        for (const Reaction& reaction : step.reactions) {
            inputs.push_back(inputOf(definition, step, reaction));
            if (reaction.kind == Reaction::Kind::Answer) {
                stubs.answer(reaction.answer.function, reaction.answer.arguments, reaction.answer.value);
            }
        }
        inputs.push_back(callOf(definition, step));
    }
    stubAnswers(definition, play.lastAnswers, stubs, inputs);
    return inputs;
}

std::string scenarioOf(const std::shared_ptr<const Program>& program, const Play& play) {
    ScenarioWriter writer(program->base().shared_from_this());
    if (!program->variantName().empty()) {
        writer.write(std::array{Input::variant(program->variantName())});
    }
    writer.write(inputsOf(program->definition(), play));
    return writer.text();
}

std::string bareScenarioOf(const std::shared_ptr<const Program>& program, const Play& play) {
    // The first `expect` starts the machine, and so keeps later stubs from answering the start's questions,
    // and a later `during` from counting its calls.
    const auto start = std::ranges::find(play.steps, PlayStep::Kind::Start, &PlayStep::kind);
    const bool isReactedTo = start + 1 != play.steps.end() && !start[1].reactions.empty();
    bool needsExpect = !start->answers.empty() || (isReactedTo && !start->calls.empty());
    std::string text;
    for (const std::string& line : split(scenarioOf(program, play), '\n')) {
        if (!line.empty() && (!line.starts_with("expect ") || std::exchange(needsExpect, false))) {
            text.append(line).append("\n");
        }
    }
    return text;
}

std::string scenarioOfPlan(const std::shared_ptr<const Program>& program, const Play& play,
                           const Node& goal) {
    return bareScenarioOf(program, play) + "expect " + textOfExpression(program->definition(), goal) + '\n';
}

Result<Node> compileGoal(const Definition& definition, std::string_view text) {
    Result<Node, CodeErrors> goal = compileCode(text, Expectation::of(Type::Bool, phraseForLater("a goal")),
                                                Scope(definition), {.isScenario = true});
    if (!goal) {
        return Error{goal.error().front().message, positionAt(text, goal.error().front().span.begin)};
    }
    return std::move(*goal);
}

} // namespace statewick::inline verification
