#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/platform.h"
#include "app/cli/reference/reference_options.h"
#include "app/cli/team_commands.h"
#include "app/cli/verify_commands.h"
#include "core/export/export_request.h"
#include "core/export/foreign/foreign_export.h"
#include "core/import/importer.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <thread>

namespace statewick::cli {
namespace {

/// Declares the commands, and runs the one that is called.
class CommandLine {
public:
    CommandLine()
        : m_app("Checks, runs, tests, verifies, balances, compares, merges, imports and exports Statewick "
                "charts.",
                "statewick-cli") {
        m_app.set_version_flag("--version", "statewick-cli " STATEWICK_VERSION);
        addReferenceOptions(m_app, STATEWICK_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Exit status: 0 fine; 1 findings; 2 a wrong call or an unreadable file; 3 not proven.");

        CLI::App* check =
            add("check", "Find the mistakes in charts, worlds and balances", m_check, checkCommand);
        check
            ->add_option("PATH", m_check.files,
                         "Charts, exports, worlds, balances, other tools' files, or folders")
            ->required();
        check->add_flag("--strict", m_check.strict, "Exit 1 on a warning too");

        CLI::App* run = add("run", "Step a chart or a world through a scenario, and print the event log",
                            m_run, runCommand);
        run->add_option("CHART", m_run.chart, "A chart, an export, a world or another tool's file")
            ->required();
        run->add_option("SCENARIO", m_run.scenario, "A scenario file; - or nothing reads standard input");
        run->add_option("--variant", m_run.variant, "Run this variant of the chart")->type_name("NAME");
        run->add_flag("--every-row", m_run.printsEveryRow, "Do not fold the rows that repeat as time passes");
        addThreads(*run, m_run.threads);

        CLI::App* test = add("test", "Run *.scenario files, with coverage", m_test, testCommand);
        test->add_option("PATH", m_test.paths,
                         "Scenarios, folders to search for them, or the charts that they play")
            ->required();
        test->add_option("--junit", m_test.junit, "Also write the results as JUnit XML")->type_name("FILE");
        addThreads(*test, m_test.threads);
        addForce(*test, m_test.consent);

        declareBalance();
        declareRecordingCommands();

        CLI::App* verify = add("verify", "Play every game that a chart allows, and judge its rules", m_verify,
                               verifyCommand);
        verify->add_option("--variant", m_verify.variant, "Verify this variant alone")->type_name("NAME");
        verify->add_option("PATH", m_verify.paths, "Charts, exports, other tools' files, or folders")
            ->required();
        addSearchLimits(*verify, m_verify);
        verify
            ->add_option("--cover", m_verify.cover,
                         "Write scenarios that take every transition into this folder")
            ->type_name("DIR");
        verify->add_flag("--guard-gaps", m_verify.guardGaps,
                         "Also warn of events that no guard lets through");
        addForce(*verify, m_verify.consent);

        CLI::App* plan = add("plan", "Find the cheapest way to make a condition true", m_plan, planCommand);
        plan->add_option("--goal", m_plan.goal, "The condition, such as in(Done)")
            ->type_name("EXPR")
            ->required();
        plan->add_option("--variant", m_plan.variant, "Plan for this variant of the chart")
            ->type_name("NAME");
        plan->add_option("CHART", m_plan.chart, "A chart, an export or another tool's file")->required();
        addSearchLimits(*plan, m_plan);

        declareExport();
        declareImport();

        CLI::App* strings =
            add("strings", "List the text of charts for a translator", m_strings, stringsCommand);
        strings->add_option("PATH", m_strings.paths, "Charts, or folders to search for them")->required();
        strings
            ->add_option("-o,--output", m_strings.output,
                         "A gettext .pot, or a .csv, whose translations are kept")
            ->type_name("FILE")
            ->required();
        addForce(*strings, m_strings.consent);

        CLI::App* format = add("format", "Rewrite charts in the saved form", m_format, formatCommand);
        format->add_option("PATH", m_format.files, "Charts, or folders to search for them")->required();
        format->add_flag("--check", m_format.check, "Change nothing, and exit 1 if a file would change");
        format->add_flag("--layout", m_format.layout, "Arrange the states afresh");

        declareTeamCommands();
    }

    ExitStatus run(const std::vector<std::string>& arguments) {
        try {
            // CLI11 takes them last first.
            m_app.parse(std::vector(arguments.rbegin(), arguments.rend()));
        } catch (const CLI::Success& request) {
            m_app.exit(request);
            return ExitStatus::Fine;
        } catch (const CLI::ParseError& error) {
            std::cerr << "statewick-cli: error: " << error.what() << "; see --help\n";
            return ExitStatus::Unusable;
        }
        if (m_app.get_subcommands().empty()) {
            std::cerr << m_app.help();
        }
        return m_status;
    }

private:
    template <class Enum>
    static std::vector<std::string> wordsFor() {
        return {Spelling<Enum>::words.begin(), Spelling<Enum>::words.end()};
    }

    void declareBalance() {
        CLI::App* command = add("balance", "Play a chart or a world thousands of times, and sum up the runs",
                                m_balance, balanceCommand);
        command->add_option("FILE", m_balance.file, "A *.balance.json")->required();
        command->add_option("--csv", m_balance.csv, "Also write a table with a row for each case")
            ->type_name("FILE");
        addThreads(*command, m_balance.threads);
        addForce(*command, m_balance.consent);
    }

    void declareRecordingCommands() {
        CLI::App* shorten =
            add("shorten", "Cut a recording down to what its fault or its last expectations need", m_shorten,
                shortenCommand);
        shorten->add_option("CHART", m_shorten.chart, "A chart or an export")->required();
        shorten->add_option("SCENARIO", m_shorten.scenario, "A recording, or any other scenario")->required();
        shorten
            ->add_option("-o,--output", m_shorten.output, "The scenario to write, where - is standard output")
            ->type_name("FILE")
            ->required();
        addForce(*shorten, m_shorten.consent);

        CLI::App* listen =
            add("listen", "Wait for linked games, and write a recording of each machine that faults",
                m_listen, listenCommand);
        listen->add_option("-o,--output", m_listen.folder, "The folder to write into; by default this one")
            ->type_name("DIR");
        listen->add_option("--port", m_listen.port, "Where to listen; with 0, on any free port")
            ->type_name("N")
            ->capture_default_str();
        listen->add_flag("--network", m_listen.isOpenToNetwork,
                         "Listen to other computers too, which must give the token");
        listen
            ->add_option("--token", m_listen.token,
                         "What a game must give; with --network, by default a new one")
            ->type_name("TEXT");
        listen->add_flag("--once", m_listen.stopsAfterAGame, "Stop when the last game has gone");
        listen->add_option("--max-recordings", m_listen.mostRecordings, "Later faults are only printed")
            ->type_name("N")
            ->check(CLI::NonNegativeNumber)
            ->capture_default_str();
    }

    void declareTeamCommands() {
        CLI::App* rename = add("rename", "Rename a state or a declaration in every file that refers to it",
                               m_rename, renameCommand);
        rename->add_option("CHART", m_rename.chart, "A chart or a module that has it")->required();
        rename->add_option("OLD", m_rename.from, "Its name, such as Flee, Awake/Flee, hit or Mood.calm")
            ->required();
        rename->add_option("NEW", m_rename.to, "Its new name")->required();
        rename->add_option("--kind", m_rename.kind, "Which is meant, if several things have the name")
            ->type_name("KIND")
            ->check(CLI::IsMember({"state", "enum", "value", "variable", "constant", "event", "param", "call",
                                   "guard", "action", "variant"}));
        rename->add_flag("--dry-run", m_rename.isDryRun, "Change nothing, and list the places");

        CLI::App* diff = add("diff", "Say what differs between two versions of a chart", m_diff, diffCommand);
        diff->add_option("OLD", m_diff.before, "A chart or an export")->required();
        diff->add_option("NEW", m_diff.after, "A chart or an export")->required();
        CLI::Option* behaviour = diff->add_flag("--behaviour", m_diff.behaviour,
                                                "Look for a game in which they behave differently");
        diff->add_flag("--saves", m_diff.saves, "Say what a saved game of OLD would lose in NEW")
            ->excludes(behaviour);
        addPath(*diff, m_diff.path);
        addSearchLimits(*diff, m_diff);

        CLI::App* merge = add("merge", "Merge two edited versions of a chart", m_merge, mergeCommand);
        merge->add_option("BASE", m_merge.base, "The chart that both started from")->required();
        merge->add_option("OURS", m_merge.ours, "One version, which the result replaces")->required();
        merge->add_option("THEIRS", m_merge.theirs, "The other version")->required();
        merge
            ->add_option("-o,--output", m_merge.output,
                         "The chart to write instead, where - is standard output")
            ->type_name("FILE");
        addPath(*merge, m_merge.path);
        addForce(*merge, m_merge.consent);

        add("git-setup", "Have git merge and compare this repository's charts by id", m_gitSetup,
            gitSetupCommand);
    }

    static void addPath(CLI::App& command, std::string& path) {
        command
            .add_option("--path", path,
                        "Where the chart belongs, if these are copies, so that its modules are found")
            ->type_name("FILE");
    }

    void declareExport() {
        std::vector<std::string> formats = wordsFor<ExportFormat>();
        std::ranges::copy(Spelling<ForeignFormat>::words, std::back_inserter(formats));
        CLI::App* command =
            add("export", "Write a chart for a game, or for another tool", m_export, exportCommand);
        command->add_option("PATH", m_export.paths, "Charts without errors, or folders to search for them")
            ->required();
        command->add_flag("--check", m_export.check,
                          "Write nothing, and exit 1 if an export is missing or stale");
        command
            ->add_option("-o,--output", m_export.output,
                         "The file to write, where - is standard output; or the folder for --runtime. "
                         "Without it, the chart's own target and its project's")
            ->type_name("FILE");
        CLI::Option* format = command->add_option("--format", m_export.format, "One file; by default engine")
                                  ->type_name("FORMAT")
                                  ->check(CLI::IsMember(formats));
        command->add_option("--runtime", m_export.runtime, "The engine JSON, the bindings and this runtime")
            ->type_name("RUNTIME")
            ->check(CLI::IsMember(wordsFor<GameRuntime>()))
            ->excludes(format);
        addForce(*command, m_export.consent);
    }

    void declareImport() {
        CLI::App* command =
            add("import", "Convert another tool's machine, and list what is lost", m_import, importCommand);
        command
            ->add_option("FILE", m_import.file,
                         "A Unity controller, a Godot scene, XState, SCXML, a diagram or a table")
            ->required();
        command->add_option("-o,--output", m_import.output, "The chart to write, where - is standard output")
            ->type_name("FILE")
            ->required();
        command->add_option("--format", m_import.format, "By default, told by the content")
            ->type_name("FORMAT")
            ->check(CLI::IsMember(wordsFor<ImportFormat>()));
        command
            ->add_option("--machine", m_import.machine, "Which of several in the file, by its name or number")
            ->type_name("MACHINE");
        command->add_flag("--no-layout", m_import.skipsLayout, "Leave arranging the states to the editor");
        addForce(*command, m_import.consent);
    }

    static void addForce(CLI::App& command, Consent& consent) {
        command.add_flag_callback(
            "--force", [&consent] { consent = Consent::Forced; }, "Replace whatever file is in the way");
    }

    static void addThreads(CLI::App& command, int& threads) {
        constexpr int mostThreads = 256;
        threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, mostThreads);
        command.add_option("--threads", threads, "How many threads to use; the result is the same")
            ->type_name("N")
            ->check(CLI::Range(1, mostThreads));
    }

    static void addSearchLimits(CLI::App& command, SearchLimitOptions& options) {
        const auto addLimit = [&]<class Number>(const char* name, const char* unit, Number& limit,
                                                Number least) {
            constexpr Number most = 2'000'000'000;
            const auto check = [least](const std::string& text) {
                Number number{};
                const bool fits =
                    CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
                return fits ? "" : "'" + text + "' is not a number above 0 and up to 2000000000";
            };
            command.add_option(name, limit, "Give up at this limit")
                ->type_name(unit)
                ->check(check)
                ->capture_default_str();
        };
        addLimit("--max-states", "N", options.maxStates, std::int64_t{1});
        addLimit("--max-seconds", "S", options.maxSeconds, 1e-9);
        addLimit("--max-memory", "MIB", options.maxMebibytes, std::int64_t{1});
    }

    template <class Options>
    CLI::App* add(const char* name, const char* description, Options& options,
                  ExitStatus (*command)(const Options&)) {
        CLI::App* subcommand = m_app.add_subcommand(name, description);
        subcommand->add_flag("--json", options.json, "Print only JSON on standard output");
        subcommand->callback([this, &options, command] { m_status = command(options); });
        return subcommand;
    }

    CLI::App m_app;
    CheckOptions m_check;
    RunOptions m_run;
    TestOptions m_test;
    BalanceOptions m_balance;
    ShortenOptions m_shorten;
    ListenOptions m_listen;
    VerifyOptions m_verify;
    PlanOptions m_plan;
    ExportOptions m_export;
    ImportOptions m_import;
    StringsOptions m_strings;
    FormatOptions m_format;
    RenameOptions m_rename;
    DiffOptions m_diff;
    MergeOptions m_merge;
    GitSetupOptions m_gitSetup;
    ExitStatus m_status = ExitStatus::Unusable;
};

} // namespace
} // namespace statewick::cli

int main(int argc, char** argv) {
    using statewick::cli::ExitStatus;
#ifdef SIGXFSZ
    // A write past a file size limit must fail like any other, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    statewick::cli::prepareStreams();
    ExitStatus status = ExitStatus::Unusable;
    try {
        status = statewick::cli::CommandLine().run(statewick::cli::argumentsOf(argc, argv));
    } catch (const std::bad_alloc&) {
        std::cerr << "statewick-cli: error: out of memory; use a smaller chart or scenario\n";
    }
    if (!statewick::cli::flushOutput()) {
        std::cerr << "statewick-cli: error: cannot write to standard output; check the free space\n";
        status = ExitStatus::Unusable;
    }
    return static_cast<int>(status);
}
