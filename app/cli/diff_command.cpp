#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "app/cli/team_commands.h"
#include "core/base/text.h"
#include "core/compare/behaviour/behaviour.h"
#include "core/compare/compared_file.h"
#include "core/compare/differences.h"
#include "core/compare/save_risks.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::cli {
namespace {

using Programs = std::array<std::shared_ptr<const Program>, 2>;

Result<ComparedFile> readSide(const std::string& path, const DiffOptions& options) {
    // Git says so for a file that was added or deleted.
    if (path == "/dev/null") {
        return ComparedFile{ChartFile{{}, path}};
    }
    Result<std::string> text = readMachineText(path);
    Result<ComparedFile> file =
        text ? comparedFileOf(std::move(*text), options.path.empty() ? path : options.path) : text.error();
    return file ? std::move(file) : file.error().in(path);
}

void printIndented(const std::string& scenario) {
    for (const std::string& line : split(scenario, '\n')) {
        if (!line.empty()) {
            printPlain("    " + line);
        }
    }
}

ExitStatus diffElements(const DiffOptions& options, const std::array<Chart, 2>& charts, Json& json) {
    const std::vector<Difference> differences = listDifferences(charts[0], charts[1]);
    Json::Array changes;
    for (const Difference& each : differences) {
        const Id& id = (each.after ? each.after : each.before)->element.id;
        changes.push_back(Json::Object{{"kind", wordFor(each.kind)},
                                       {"what", each.what},
                                       {"id", id},
                                       {"key", each.key},
                                       {"old", each.oldValue},
                                       {"new", each.newValue},
                                       {"message", each.sentence},
                                       {"cosmetic", each.isCosmetic}});
        if (!options.json) {
            printPlain(each.sentence);
        }
    }
    if (differences.empty() && !options.json) {
        printPlain("no differences");
    }
    json.add("changes", std::move(changes));
    return std::ranges::all_of(differences, &Difference::isCosmetic) ? ExitStatus::Fine
                                                                     : ExitStatus::Findings;
}

/// Without `--json` it prints a scenario, with all else in comments, so that the output can be played as it
/// is.
ExitStatus diffBehaviour(const DiffOptions& options, const Programs& programs, Json& json) {
    using Kind = BehaviourVerdict::Kind;
    const BehaviourVerdict verdict = compareBehaviour(programs[0], programs[1], options.limits());
    const bool differs = verdict.kind == Kind::Different;
    const std::string message = verdict.kind == Kind::Same
                                    ? "the same: no game gets other replies, calls or messages"
                                    : (differs ? "they differ: " : "cannot tell: ") + verdict.message;
    json.add("verdict", wordFor(verdict.kind));
    json.add("message", message);
    json.add("scenario", differs ? Json(verdict.oldScenario) : Json());
    json.add("newScenario", differs ? Json(verdict.newScenario) : Json());
    json.add("statesDiffer", differs || verdict.oldScenario.empty() ? Json() : Json(verdict.oldScenario));
    json.add("renames", Json::strings(verdict.renames));
    if (!options.json) {
        printPlain((verdict.oldScenario.empty() ? "" : "# ") + message);
        for (const std::string& rename : verdict.renames) {
            printPlain("# the game has to follow: " + rename);
        }
        std::ranges::for_each(verdict.oldScenario.empty() ? std::vector<std::string>()
                                                          : split(trimmed(verdict.oldScenario), '\n'),
                              printPlain);
    }
    return differs                      ? ExitStatus::Findings
           : verdict.kind == Kind::Same ? ExitStatus::Fine
                                        : ExitStatus::NotProven;
}

ExitStatus diffSaves(const DiffOptions& options, const Programs& programs, Json& json) {
    const SaveRisks risks = findSaveRisks(programs[0], programs[1], options.limits());
    Json::Array traps;
    for (const SaveRisks::Trap& trap : risks.traps) {
        traps.push_back(Json::Object{{"message", trap.message}, {"scenario", trap.scenario}});
    }
    json.add("losses", Json::strings(risks.losses));
    json.add("stuck", std::move(traps));
    json.add("savesTried", risks.savesTried);
    json.add("savesUndecided", risks.savesUndecided);
    if (!options.json) {
        std::ranges::for_each(risks.losses, printPlain);
        if (risks.losses.empty()) {
            printPlain("a save loses nothing");
        }
        for (const SaveRisks::Trap& trap : risks.traps) {
            printPlain(trap.message);
            printIndented(trap.scenario);
        }
        if (risks.traps.empty() && risks.savesTried > 0) {
            printPlain(
                fmt::format("of {} tried, none gets stuck where the old version could not{}",
                            counted(static_cast<std::size_t>(risks.savesTried), "save"),
                            risks.savesUndecided == 0
                                ? ""
                                : fmt::format("; for {} of them that is unproven", risks.savesUndecided)));
        }
    }
    return risks.losses.empty() && risks.traps.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

ExitStatus diffCommand(const DiffOptions& options) {
    const std::array files{readSide(options.before, options), readSide(options.after, options)};
    for (const Result<ComparedFile>& file : files) {
        if (!file) {
            return failAsUnusable(file.error(), options.json);
        }
    }
    Json json = Json::Object();
    ExitStatus status = ExitStatus::Fine;
    if (options.behaviour || options.saves) {
        Programs programs;
        for (std::size_t side = 0; side < files.size(); ++side) {
            Result<MachineFile, NotRunnable> machine =
                asRunnable(files[side]->machine(), side == 0 ? options.before : options.after);
            if (!machine) {
                // Exit status 1 would say that they differ.
                machine.error().reportWithJson(options.json);
                return ExitStatus::Unusable;
            }
            programs[side] = std::make_shared<const Program>(std::move(*machine->definition));
        }
        status = options.saves ? diffSaves(options, programs, json) : diffBehaviour(options, programs, json);
    } else if (const Result<std::array<Chart, 2>> charts = chartsToCompare(*files[0], *files[1])) {
        status = diffElements(options, *charts, json);
    } else {
        return failAsUnusable(charts.error(), options.json);
    }
    if (options.json) {
        printJsonLine(json);
    }
    return status;
}

} // namespace statewick::cli
