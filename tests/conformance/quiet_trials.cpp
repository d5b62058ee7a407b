#include "tests/conformance/quiet_trials.h"

#include "tests/conformance/random_trials.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"

#include <fmt/format.h>

namespace statewick::test {
namespace {

std::string pollingGuard(Draws& draws) {
    const std::string comparison = draws.oneOf({"<", "<=", ">", ">=", "==", "!="});
    return draws.oneOf({"distance " + comparison + " 20",
                        "4.5 " + comparison + " distance",
                        "distance < 10",
                        "distance > limit * 12.5",
                        "distance <= x",
                        "crowd " + comparison + " limit",
                        "crowd > 3 and flag",
                        "flag and distance < 15",
                        "distance < 5 or sees",
                        "sees",
                        "not sees and crowd == 0",
                        "range('wolf') > 5",
                        "posture == Stance.shy",
                        "hp <= 3",
                        "hp == 0",
                        "flag",
                        "n > 12",
                        "x > 4",
                        "in(S3) and hp > 11",
                        "stance == Stance.shy",
                        "brave",
                        "event.dt > 20",
                        "chance(0.05)"});
}

Json pollingState(const char* name, Draws& draws) {
    Json state = Json::Object{{"name", name}, {"entry", draws.oneOf({"", "note(n)", "n = 0", "say(word)"})}};
    if (!draws.oneIn(3)) {
        state.add("tick",
                  randomCode(draws, draws.oneOf({"move(event.dt)", "move(event.dt)", "note(n)",
                                                 "note(limit); move(event.dt)", "n += 1", "x += 0.5",
                                                 "show(event.dt, distance, word)", "bark()",
                                                 "if sees { flag = not flag }", "$s",
                                                 "if crowd == 1 and fuel > 0 { fuel -= 1; raise b }"})));
    }
    if (draws.oneIn(8)) {
        state.add("leaveIf", draws.oneOf({"flag", "sees"}));
    }
    return state;
}

/// Only a way forward is free, so that few charts run away.
Json pollingTransition(Draws& draws) {
    const int from = 1 + draws.below(5);
    const int to = 2 + draws.below(4);
    Json transition = Json::Object{{"from", fmt::format("S{}", from)}, {"to", fmt::format("S{}", to)}};
    if (draws.oneIn(3)) {
        transition.add(draws.oneIn(4) ? "every" : "after", 48 + 20 * draws.below(16));
    } else if (draws.oneIn(5)) {
        transition.add("on", draws.oneOf({"@tick", "b"}));
        transition.add("if", fmt::format("({}) and fuel > 0", pollingGuard(draws)));
    } else if (to > (from == 1 ? 3 : from)) {
        transition.add("if", pollingGuard(draws));
    } else {
        transition.add("if", fmt::format("({}) and fuel > 0", pollingGuard(draws)));
        transition.add("do", "fuel -= 1");
    }
    if (draws.oneIn(12)) {
        transition.add("cooldown", "100ms");
    }
    return transition;
}

Input disturbance(Draws& draws) {
    const std::vector<Input> inputs{Input::set("hp", draws.below(13)),
                                    Input::set("flag", draws.oneIn(2)),
                                    Input::set("fuel", 3),
                                    Input::stub("crowd", draws.below(5)),
                                    Input::stub("sees", draws.oneIn(3)),
                                    Input::stub("distance", 20.0),
                                    Input::wait(draws.below(3) * 100)};
    return inputs[draws.below(inputs.size())];
}

} // namespace

Definition pollingDefinition(int seed) {
    Draws draws(seed);
    Json parent = pollingState("S1", draws);
    parent.add("states", Json::Array{pollingState("S2", draws), pollingState("S3", draws)});
    if (seed % 11 == 10) {
        parent.add("kind", "parallel");
    }
    const Json states = Json::Array{parent, pollingState("S4", draws), pollingState("S5", draws)};
    Json transitions = jsonOf("[{`from`: `S1`, `on`: `hit`, `do`: `hp -= event.power`},"
                              "{`from`: `S5`, `after`: 250, `to`: `S1`, `do`: `send b after 100 as later`}]");
    for (int count = 0; count < 9; ++count) {
        transitions.append(pollingTransition(draws));
    }
    if (seed % 7 == 6) {
        transitions.append(jsonOf("{`from`: `S4`, `if`: `elapsed(S4) >= 90`, `to`: `S5`}"));
    }
    const std::string declarations = replaced(randomCodeDeclarations, "`host`: [",
                                              "`host`: [{`name`: `distance`, `returns`: `float`, `value`: "
                                              "30.0}, {`name`: `crowd`, `returns`: `int`},"
                                              "{`name`: `move`, `params`: [{`name`: `dt`, `type`: `int`}]},");
    const char* setting = seed % 9 == 7 ? "`tickEvery`: 40," : seed % 9 == 8 ? "`pacing`: `stepped`," : "";
    return programOf(fmt::format("{} `enums`: [{{`name`: `Stance`, `values`: [`bold`, `shy`, `sly`]}}], "
                                 "`states`: {}, `transitions`: {}, {}",
                                 setting, toText(states), toText(transitions), declarations))
        ->definition();
}

std::vector<Trial> quietTrials(int count) {
    std::vector<Trial> trials;
    for (int seed = 0; seed < count; ++seed) {
        Draws draws(count + seed);
        const Definition definition = pollingDefinition(seed);
        TrialRecorder recorder(fmt::format("quiet frames {}", seed), definition);
        if (seed % 5 == 4) {
            recorder.apply(Input::variant("elite"));
        }
        recorder.apply(Input::start());
        std::string save = recorder.save();
        double distance = 30;
        for (int frame = 0; frame < 72; ++frame) {
            if (frame % 24 < 16) {
                distance += frame < 40 ? -0.9 : 2.25;
                recorder.apply(Input::stub("distance", distance));
            }
            if (draws.oneIn(7)) {
                recorder.apply(disturbance(draws));
            } else if (draws.oneIn(12)) {
                makeRandomCalls(recorder, draws, 1);
            } else if (draws.oneIn(40)) {
                recorder.apply(Input::restore(std::exchange(save, recorder.save())));
            }
            recorder.apply(Input::wait(frame % 3 == 2 ? 17 : 16));
        }
        Trial trial = recorder.trial();
        if (seed % 6 == 3) {
            trial.calls = withCallsOfAGame(trial.calls, draws);
        }
        trials.push_back(seed % 3 == 0 ? withHooks(trial, randomHooks(definition, draws)) : trial);
    }
    return trials;
}

} // namespace statewick::test
