#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/chart/relocation.h"
#include "core/debug/scenario_words.h"
#include "core/debug/shortening.h"
#include "core/files/read_file.h"

#include <fmt/format.h>

namespace statewick::cli {
namespace {

constexpr std::string_view shortenedNotice = "# Shortened by Statewick";

Result<Shortened> shortenFile(const ShortenOptions& options, Definition definition) {
    const Result<std::string> text = readTextFile(options.scenario);
    if (!text) {
        return text.error();
    }
    Result<Shortened> shortened =
        shortenScenario(std::make_shared<const Program>(std::move(definition)), *text, [] { return false; });
    if (!shortened) {
        return shortened.error().in(options.scenario);
    }
    const std::string chart =
        options.output == "-" ? options.chart : pathSeenFrom(options.output, options.chart);
    shortened->text = fmt::format("{}\n{}{}", shortenedNotice, chartLineFor(chart), shortened->text);
    if (options.output == "-") {
        return shortened;
    }
    const auto written = writeOutput({options.output,
                                      shortened->text,
                                      markOpening(shortened->text, shortenedNotice),
                                      options.consent,
                                      {options.chart, options.scenario}});
    return written ? shortened : written.error().withForceAdvice();
}

} // namespace

ExitStatus shortenCommand(const ShortenOptions& options) {
    Result<MachineFile, NotRunnable> file = loadRunnable(options.chart);
    const Result<Shortened> shortened = file ? shortenFile(options, std::move(*file->definition)) : Error();
    if (!shortened) {
        Json::Array problems = file ? Json::Array() : file.error().problems;
        const ExitStatus status = file ? reportUnusable(shortened.error(), problems) : file.error().report();
        if (options.json) {
            printJsonLine(Json::Object{{"problems", problems}});
        }
        return status;
    }
    if (options.json) {
        printJsonLine(Json::Object{{"before", static_cast<std::int64_t>(shortened->linesBefore)},
                                   {"after", static_cast<std::int64_t>(shortened->linesAfter)},
                                   {"fault", shortened->fault.empty() ? Json() : shortened->fault},
                                   {"scenario", shortened->text},
                                   {"problems", Json::Array()}});
    } else if (options.output == "-") {
        print(shortened->text);
    } else {
        print(fmt::format("{}: {} of {}, which keep {}\n", options.output, shortened->linesAfter,
                          counted(shortened->linesBefore, "line"),
                          shortened->fault.empty() ? "the last expectations as they were"
                                                   : "this " + shortened->fault));
    }
    return ExitStatus::Fine;
}

} // namespace statewick::cli
