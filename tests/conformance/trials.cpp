#include "tests/conformance/trials.h"

#include "core/base/json_parser.h"
#include "core/check/machine_file.h"
#include "core/files/read_file.h"
#include "core/runtime/definition/engine_json.h"
#include "core/scenario/scenario_line.h"
#include "tests/conformance/cpp_adapter.h"
#include "tests/conformance/random_trials.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/damage.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace statewick::test {
namespace {

Definition definitionAt(const std::string& path) {
    return *loadMachineFile(path)->definition;
}

/// A trial has no call that waits for another, and none of the lines that only recordings need.
bool suitsATrial(std::string_view scenario) {
    return std::ranges::none_of(split(scenario, '\n'), [](const std::string& text) {
        using Kind = ScenarioLine::Kind;
        const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
        return line && (line->during || (line->kind >= Kind::Checkpoint && line->kind <= Kind::Veto));
    });
}

Trial scenarioTrial(const std::string& name, const Definition& definition, const std::string& scenario) {
    TrialRecorder recorder(name, definition);
    recorder.play(scenario);
    recorder.save();
    return recorder.trial();
}

void addDamagedExports(std::vector<Trial>& trials) {
    const std::string sound = bytesOf(sourcePath("tests/fixtures/frozen/format-1.export.json"));
    const std::string scenario = bytesOf(sourcePath("tests/fixtures/frozen/format-1.scenario"));
    const auto add = [&](const std::string& name, const std::string& text) {
        const Result<Definition> definition = readEngineJson(text);
        trials.push_back(definition ? scenarioTrial(name, *definition, scenario)
                                    : refusedTrial(name, {}, "export"));
        trials.back().exportText = text;
    };
    add("an export with a byte order mark and CRLF",
        "\xEF\xBB\xBF" + QString::fromStdString(sound).replace("\n", "\r\n").toStdString());
    add("an export with escapes", replaced(sound, "Halt!", R"(\u0048\/\u00f6\ud83d\ude00\b)"));
    trials.push_back(refusedTrial("a newer export", replaced(sound, ": 1,", ": 3,"), "newer"));
    trials.push_back(
        refusedTrial("a chart", bytesOf(sourcePath("tests/fixtures/frozen/door.fsm.json")), "not a"));
    for (std::size_t length = 0; length + 2 < sound.size(); length += 211) {
        trials.push_back(
            refusedTrial(fmt::format("an export cut at {}", length), sound.substr(0, length), "export"));
    }
    const Json edits = jsonOf(bytesOf(sourcePath("tests/conformance/refused_edits.json")));
    for (const Json& edit : edits.items()) {
        const std::string& to = edit.items()[1].text();
        trials.push_back(
            refusedTrial("an export with " + to, replaced(sound, edit.items()[0].text(), to), "damaged"));
    }
    int round = 0;
    forEachDamaged(sound, 400,
                   [&](const std::string& text) { add(fmt::format("edited export {}", ++round), text); });
}

/// Each edit leaves an export that could run.
void addEditedExports(std::vector<Trial>& trials) {
    const Definition definition = definitionAt(sourcePath("tests/fixtures/frozen/format-1.fsm.json"));
    const std::string sound = writeEngineJson(definition);
    const std::pair<const char*, const char*> edits[] = {{"hp > 3", "hp > 4"},
                                                         {"[`lit`,`int`,3]", "[`lit`,`int`,4]"},
                                                         {"`value`:0.5", "`value`:0.5000000000000001"},
                                                         {"`value`:0.5", "`value`:-0.5"},
                                                         {"`min`:0,`max`:9", "`min`:9,`max`:0"},
                                                         {"`force`:true", "`force`:false"},
                                                         {"[1,null]", "[null,1]"},
                                                         {"Größe", "Grüße"}};
    for (const auto& [from, to] : edits) {
        trials.push_back(refusedTrial(fmt::format("an export edited to {}", to),
                                      replaced(sound, withQuotes(from), withQuotes(to)), "it was edited"));
    }
    const std::string scenario = bytesOf(sourcePath("tests/fixtures/frozen/format-1.scenario"));
    trials.push_back(scenarioTrial("a reformatted export", definition, scenario));
    Json::Object members = parseJson(replaced(sound, ":2.0}", ":2}"))->root.members();
    std::ranges::reverse(members);
    trials.back().exportText = toText(members, JsonSpacing::Spaced);
}

Trial damagedSavesTrial() {
    const std::string sound = bytesOf(sourcePath("tests/fixtures/frozen/sentry.save-1.json"));
    TrialRecorder recorder("damaged saves",
                           definitionAt(sourcePath("tests/fixtures/frozen/sentry.fsm.json")));
    const auto restore = [&](const std::string& text) {
        recorder.apply(Input::restore(text));
        recorder.apply(Input::wait(2500));
        recorder.apply(Input::step());
    };
    restore(sound);
    restore(replaced(sound, ":1,", ":3,"));
    restore(replaced(sound, "sentry01", "another1"));
    for (std::size_t length = 0; length + 2 < sound.size(); length += 97) {
        restore(sound.substr(0, length));
    }
    forEachDamaged(sound, 400, restore);
    return recorder.trial();
}

} // namespace

std::vector<Trial> scenarioTrials() {
    std::vector<std::string> paths;
    for (const char* folder : {"resources/examples", "tests/fixtures/pitfalls", "tests/fixtures/frozen",
                               "tests/fixtures/vocabulary"}) {
        std::ranges::copy(sourceFiles(folder, ".scenario"), std::back_inserter(paths));
    }
    paths.push_back(sourcePath("tests/fixtures/pitfalls/runaway.failing.txt"));
    std::vector<Trial> trials;
    for (const std::string& path : paths) {
        const std::string scenario = bytesOf(path);
        const std::string chart = chartNamedBy(scenario).value_or("");
        if (chart.ends_with(".fsm.json") && suitsATrial(scenario)) {
            trials.push_back(scenarioTrial(path, definitionAt(pathBeside(path, chart)), scenario));
        }
    }
    for (const Case& each : casesIn("tests/fixtures/cases/running")) {
        const QTemporaryDir folder;
        const Definition definition = definitionAt(each.writeInto(folder));
        for (const Case::Section& section : each.sections) {
            if (section.heading == "scenario" && suitsATrial(section.text)) {
                trials.push_back(scenarioTrial(each.title, definition, section.text));
            }
        }
    }
    return trials;
}

Trial arithmeticTrial() {
    TrialRecorder recorder("arithmetic", definitionAt(sourcePath("tests/conformance/calculator.fsm.json")));
    recorder.apply(Input::start());
    const auto eachPair = [&](const char* event, const char* first, const char* second,
                              const std::vector<Value>& numbers) {
        for (const Value& left : numbers) {
            for (const Value& right : numbers) {
                recorder.apply(Input::send(event, {{first, left}, {second, right}}));
            }
        }
    };
    eachPair("ints", "a", "b", {0, 1, -1, 2, -7, 46341, -65536, 2147483646, 2147483647, -2147483647 - 1});
    eachPair("floats", "x", "y",
             {0.0, 0.1, 0.49999999999999994, 0.5, -0.5, 2.5, -7.5, 2147483647.5, -2147483648.5, 1e21,
              4503599627370497.0, 1.7976931348623157e308, 2.2250738585072014e-308, 5e-324});
    std::mt19937_64 bits(1);
    for (int round = 0; round < 300; ++round) {
        const auto any = std::bit_cast<double>(bits() & ~(std::uint64_t{1} << 52));
        const double everyday = std::ldexp(static_cast<double>(bits() >> 11), -46);
        recorder.apply(Input::send("floats", {{"x", any}, {"y", everyday}}));
    }
    for (const char* event : {"overflow", "overflow", "overflow", "grow"}) {
        recorder.apply(Input::send(event));
        recorder.apply(Input::restore(recorder.save()));
    }
    return recorder.trial();
}

std::vector<Trial> randomTrials(int count) {
    std::vector<Trial> trials;
    std::string olderSave;
    for (int seed = 0; seed < count; ++seed) {
        const Definition definition = randomDefinition(seed);
        Draws draws(seed);
        TrialRecorder recorder(fmt::format("random chart {}", seed), definition);
        if (seed % 4 > 1) {
            recorder.apply(Input::variant(definition.variants[seed % 2].name));
        }
        recorder.apply(Input::seed(std::int64_t{seed} * 1'000'000'007));
        recorder.apply(Input::start());
        makeRandomCalls(recorder, draws, 20);
        const std::string save = recorder.save();
        olderSave = seed == 0 ? save : olderSave;
        for (const std::string& text : {save, std::exchange(olderSave, save)}) {
            makeRandomCalls(recorder, draws, 8);
            recorder.apply(Input::restore(text));
            recorder.save();
        }
        makeRandomCalls(recorder, draws, 8);
        trials.push_back(recorder.trial());
        if (seed % 3 == 0) {
            Trial played = recorder.trial();
            played.calls = withCallsOfAGame(played.calls, draws);
            trials.push_back(withHooks(std::move(played), randomHooks(definition, draws)));
        }
    }
    return trials;
}

std::vector<Trial> frameTrials(int count) {
    std::vector<Trial> trials;
    for (int seed = 0; seed < count; ++seed) {
        const Definition definition = randomFrameDefinition(seed);
        Draws draws(seed);
        TrialRecorder recorder(fmt::format("frames of chart {}", seed), definition);
        recorder.apply(Input::start());
        for (int frame = 0; frame < 24; ++frame) {
            makeRandomCalls(recorder, draws, frame % 2);
            recorder.apply(Input::wait(16));
        }
        trials.push_back(seed % 3 == 0 ? withHooks(recorder.trial(), randomHooks(definition, draws))
                                       : recorder.trial());
    }
    return trials;
}

std::vector<Trial> damageTrials() {
    std::vector<Trial> trials{damagedSavesTrial()};
    addDamagedExports(trials);
    addEditedExports(trials);
    return trials;
}

std::vector<Trial> writtenTrials(bool withExceptions) {
    const Definition definition = definitionAt(sourcePath("tests/conformance/door.fsm.json"));
    const Json written = jsonOf(bytesOf(sourcePath("tests/conformance/written_trials.json")));
    std::vector<Trial> trials{
        refusedTrial("a host that lacks two functions", writeEngineJson(definition), "'say', 'isLocked'")};
    for (const Json::Member& member : written.members()) {
        Trial trial = trialOf(member.key, definition);
        for (const Json& item : member.value.items()) {
            (item.isArray() ? trial.calls : trial.lines).push_back(item);
        }
        if (withExceptions || toText(trial.calls).find("\"throw\"") == std::string::npos) {
            trials.push_back(std::move(trial));
        }
    }
    return trials;
}

} // namespace statewick::test
