#include "app/cli/verify_commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/base/text.h"
#include "core/chart/relocation.h"
#include "core/debug/scenario_words.h"
#include "core/files/read_file.h"
#include "core/project/selection.h"
#include "core/scenario/scenario_line.h"
#include "core/search/planner.h"
#include "core/verify/deep_planner.h"
#include "core/verify/play_text.h"
#include "core/verify/verifier.h"

#include <fmt/format.h>

#include <filesystem>

namespace statewick::cli {
namespace {

namespace fs = std::filesystem;

/// The second line of a file that `--cover` wrote, and may therefore replace.
constexpr std::string_view coverMark = "# Written by statewick-cli verify --cover, which replaces this file.";

Result<std::shared_ptr<const Program>, NotRunnable> loadProgram(const std::string& path,
                                                                const std::string& variant) {
    Result<MachineFile, NotRunnable> file = loadRunnable(path);
    if (!file) {
        return file.error();
    }
    const auto whole = std::make_shared<const Program>(std::move(*file->definition));
    const Result<std::shared_ptr<const Program>> program = variant.empty() ? whole : whole->variant(variant);
    if (!program) {
        const Error error = program.error().in(path);
        return NotRunnable{ExitStatus::Unusable, {error}, {toJson(error)}};
    }
    return *program;
}

Json verificationJson(const Verification& result) {
    Json findings = Json::Array();
    for (const Finding& finding : result.findings) {
        Json fixes = Json::Array();
        for (const FindingFix& fix : finding.fixes) {
            fixes.append(Json::Object{{"kind", wordFor(fix.kind)}, {"title", fix.title}});
        }
        findings.append(Json::Object{{"code", wordFor(finding.code)},
                                     {"where", finding.where},
                                     {"message", finding.message},
                                     {"scenario", finding.scenario},
                                     {"variant", finding.variant},
                                     {"fixes", std::move(fixes)}});
    }
    Json rules = Json::Array();
    for (const Proof rule : result.rules) {
        rules.append(wordFor(rule));
    }
    return Json::Object{{"verdict", wordFor(result.verdict)},
                        {"states", result.states},
                        {"findings", std::move(findings)},
                        {"rules", std::move(rules)},
                        {"neverStuck", wordFor(result.neverStuck)},
                        {"reasons", Json::strings(result.reasons)},
                        {"assumptions", Json::strings(result.assumptions)},
                        {"edges", result.edges},
                        {"depth", result.depth}};
}

void printVerification(const Verification& result) {
    constexpr std::size_t mostLinesShown = 40;
    for (const Finding& finding : result.findings) {
        // A runaway names itself.
        const std::string label =
            finding.code == FindingCode::Runaway ? "" : fmt::format("{}: ", wordFor(finding.code));
        printPlain(fmt::format("{}{}{}", finding.isViolation() ? "" : "warning: ", label, finding.message));
        std::vector<std::string> lines = split(finding.scenario, '\n');
        std::erase(lines, "");
        for (std::size_t index = 0; index < std::min(lines.size(), mostLinesShown); ++index) {
            printPlain("    " + lines[index]);
        }
        if (lines.size() > mostLinesShown) {
            printPlain(fmt::format("    # and {} more, which --json lists",
                                   counted(lines.size() - mostLinesShown, "line")));
        }
        for (const FindingFix& fix : finding.fixes) {
            printPlain("    # if that is meant: " + fix.title);
        }
    }
    for (const std::string& reason : result.reasons) {
        printPlain("incomplete: " + reason);
    }
    if (result.wasCutShort) {
        printPlain("--max-states, --max-seconds and --max-memory raise the limits");
    }
    printPlain(fmt::format("{} after {}, given that", wordFor(result.verdict),
                           counted(static_cast<std::size_t>(result.states), "state")));
    for (const std::string& assumption : result.assumptions) {
        printPlain("    " + assumption);
    }
}

bool hasCoverMark(std::string_view head) {
    const std::vector<std::string> lines = split(head, '\n');
    return lines.size() > 1 && trimmed(lines[1]) == coverMark;
}

std::string headOfScenario(const std::string& path) {
    constexpr std::size_t headBytes = 8192;
    return peekFile(path, headBytes);
}

/// Empty unless the scenario at `path` plays a chart that exists, and is not `chart`.
std::string otherOwnerOfCover(const std::string& path, const std::string& chart) {
    const std::optional<std::string> named = chartNamedBy(headOfScenario(path));
    const std::string owner = named ? canonicalPath(pathBeside(path, *named)) : "";
    std::error_code ignored;
    if (!fs::exists(toPath(owner), ignored) || owner == canonicalPath(chart)) {
        return {};
    }
    return fmt::format("this is a test of {}, and one of {} would replace it", owner, canonicalPath(chart));
}

/// Writes `CHART-cover-1.scenario` and so on, and removes those that an earlier call wrote beyond them.
Result<std::vector<std::string>> writeCoverFiles(const VerifyOptions& options, const std::string& chartPath,
                                                 const std::vector<std::string>& scenarios) {
    std::error_code failure;
    fs::create_directories(toPath(options.cover), failure);
    const fs::path chart =
        failure ? fs::path() : fs::proximate(toPath(chartPath), toPath(options.cover), failure);
    if (failure) {
        return Error{"cannot make this folder: " + failure.message() + "; name another", {}, options.cover};
    }
    const std::string stem = stemOfChart(fromPath(chart));
    const auto pathOf = [&](std::size_t index) {
        return fromPath(toPath(options.cover) / toPath(fmt::format("{}-cover-{}.scenario", stem, index + 1)));
    };
    std::vector<OutputFile> files;
    for (const std::string& scenario : scenarios) {
        const std::string path = pathOf(files.size());
        files.push_back({.path = path,
                         .bytes = fmt::format("{}{}\n{}", chartLineFor(fromPath(chart)), coverMark, scenario),
                         .mark = hasCoverMark,
                         .consent = options.consent,
                         .otherOwner = otherOwnerOfCover(path, chartPath)});
        if (const std::optional<Refusal> refusal = refuseToWrite(files.back())) {
            return refusal->withForceAdvice();
        }
    }
    std::vector<std::string> paths;
    for (const OutputFile& file : files) {
        if (const auto written = writeOutput(file); !written) {
            return written.error().error;
        }
        paths.push_back(file.path);
    }
    const auto isLeftOver = [&chartPath](const std::string& path) {
        return hasCoverMark(headOfScenario(path)) && otherOwnerOfCover(path, chartPath).empty();
    };
    for (std::size_t index = paths.size(); isLeftOver(pathOf(index)); ++index) {
        fs::remove(toPath(pathOf(index)), failure);
    }
    return paths;
}

/// Prints the verdict, unless JSON is wanted. That it gives in `json`.
ExitStatus verifyProgram(const VerifyOptions& options, const std::string& chart,
                         const std::shared_ptr<const Program>& program, Json& json) {
    const Verification result =
        verifyChart(program, options.limits(), {!options.cover.empty(), options.guardGaps});
    json = verificationJson(result);
    if (!options.json) {
        printVerification(result);
    }
    constexpr ExitStatus statuses[] = {ExitStatus::Fine, ExitStatus::Findings, ExitStatus::NotProven};
    ExitStatus status = statuses[static_cast<int>(result.verdict)];
    if (!options.cover.empty()) {
        const Definition& definition = program->definition();
        for (const int transition : result.uncovered) {
            const std::string name = definition.describe(definition.transitions[transition]);
            printMessage(Severity::Warning,
                         {"no scenario was found for " + name + "; write one by hand", {}, chart});
        }
        const Result<std::vector<std::string>> paths = writeCoverFiles(options, chart, result.cover);
        if (!paths) {
            printError(paths.error());
            status = ExitStatus::Unusable;
        } else if (options.json) {
            json.add("cover", Json::strings(*paths));
        } else {
            printPlain(fmt::format("wrote {} to {}", counted(paths->size(), "scenario"), options.cover));
        }
    }
    return status;
}

/// A violation must not hide behind a chart that is merely unproven.
ExitStatus graverOf(ExitStatus first, ExitStatus second) {
    const auto weightOf = [](ExitStatus status) {
        return status == ExitStatus::NotProven ? 1 : 2 * static_cast<int>(status);
    };
    return weightOf(first) < weightOf(second) ? second : first;
}

} // namespace

ExitStatus verifyCommand(const VerifyOptions& options) {
    const Result<std::vector<Selected>> charts = selectWholes(options.paths, false);
    if (!charts) {
        return failAsUnusable(charts.error(), options.json);
    }
    const bool isAlone = options.paths.size() == 1 && charts->front().isNamed;
    ExitStatus status = ExitStatus::Fine;
    Json::Array results;
    for (const Selected& chart : *charts) {
        const auto program = loadProgram(chart.path, options.variant);
        if (!program && program.error().isModule && !isAlone) {
            continue;
        }
        if (!isAlone && !options.json) {
            printPlain(chart.path + ':');
        }
        Json json = Json::Object{{"problems", program ? Json::Array() : program.error().problems}};
        status = graverOf(status, program ? verifyProgram(options, chart.path, *program, json)
                                          : program.error().report());
        if (!isAlone) {
            json.add("chart", chart.path);
        }
        results.push_back(std::move(json));
    }
    if (results.empty()) {
        return failAsUnusable({"there are only modules here, which cannot run; name a chart that uses them",
                               {},
                               options.paths.front()},
                              options.json);
    }
    if (options.json) {
        printJsonLine(isAlone ? results.front() : Json::Object{{"charts", results}});
    }
    return status;
}

ExitStatus planCommand(const PlanOptions& options) {
    const auto program = loadProgram(options.chart, options.variant);
    if (!program) {
        return program.error().reportWithJson(options.json);
    }
    const Result<Node> goal = compileGoal((*program)->definition(), options.goal);
    if (!goal) {
        printError(goal.error().in("--goal"));
        return ExitStatus::Unusable;
    }
    const Plan plan = findAnyPlan(Machine(*program), *goal, false, options.limits());
    const bool isFound = plan.kind == Plan::Kind::Found;
    const Json cost = Json(plan.cost).toInt() ? Json(*Json(plan.cost).toInt()) : Json(plan.cost);
    const std::string scenario = isFound ? scenarioOfPlan(*program, plan.play, *goal) : "";
    if (options.json) {
        printJsonLine(Json::Object{{"cost", isFound ? cost : Json()},
                                   {"scenario", isFound ? Json(scenario) : Json()},
                                   {"states", plan.states},
                                   {"reasons", Json::strings(plan.reasons)}});
    } else {
        print(isFound ? "# cost " + toText(cost) + '\n' + scenario : "");
        for (const std::string& reason : plan.reasons) {
            printPlain((isFound ? "# there may be a cheaper way: " : "no plan: ") + reason);
        }
    }
    constexpr ExitStatus statuses[] = {ExitStatus::Fine, ExitStatus::Findings, ExitStatus::NotProven};
    return statuses[static_cast<int>(plan.kind)];
}

} // namespace statewick::cli
