#include "tests/core/verify/replaying.h"

#include "core/scenario/scenario_runner.h"

namespace statewick::test {

Replayed replayed(const std::shared_ptr<const Program>& program, const std::string& scenario) {
    Replayed run{{}, {}, Coverage(program->definition()), -1};
    const auto failed = [&](const Error& error) {
        (error.message.starts_with("fault: ") ? run.faults : run.failures).push_back(error.message);
    };
    Simulation simulation(program);
    ScenarioRunner runner(simulation, {}, {[&](const Simulation::Report&) { ++run.calls; }, failed});
    if (const std::optional<Error> error = runner.runAll(scenario)) {
        failed(*error);
    }
    run.coverage = simulation.coverage();
    return run;
}

std::vector<std::string> flawsOfScenarios(const std::shared_ptr<const Program>& program,
                                          const Verification& result) {
    std::vector<std::string> flaws;
    for (const Finding& finding : result.findings) {
        const std::optional<RuleKind> kind =
            finding.rule < 0 ? std::nullopt : std::optional(program->definition().rules[finding.rule].kind);
        const bool neverHappens = kind == RuleKind::Possible || finding.code == FindingCode::NeverActive ||
                                  finding.code == FindingCode::NeverTaken;
        const bool isFault = finding.code == FindingCode::Fault || finding.code == FindingCode::Runaway;
        const auto isTheFault = [&](const std::string& fault) {
            const std::string message = fault.substr(std::size("fault:"));
            return finding.variant.empty() ? finding.message == message
                                           : finding.message.ends_with(", " + message);
        };
        const Replayed way = replayed(program, finding.scenario);
        const Replayed test = replayed(program, finding.test);
        const bool testMustFail = isFault || kind == RuleKind::Always || kind == RuleKind::Never ||
                                  finding.scenario.ends_with("expect refused\n");
        if (finding.scenario.empty() != neverHappens || !way.failures.empty() ||
            (isFault && std::ranges::none_of(way.faults, isTheFault)) ||
            (testMustFail && test.failures.empty() && test.faults.empty())) {
            flaws.push_back(finding.message + '\n' + finding.scenario);
        }
    }
    return flaws;
}

} // namespace statewick::test
