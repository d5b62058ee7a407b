#include "tests/core/balance/scratch_balance.h"

#include "tests/support/charts.h"

#include <QDir>

namespace statewick::test {

ScratchBalance::ScratchBalance(const std::string& chart, const std::string& game) : m_hasGame(!game.empty()) {
    write("chart.fsm.json", "{`statewick`: 2, " + chart + '}');
    write("game.fsm.json", "{`statewick`: 2, " + game + '}');
    const QDir examples(QString::fromStdString(sourcePath("resources/examples")));
    for (const QString& name : chart.empty() ? examples.entryList({"*.json"}) : QStringList()) {
        QFile::copy(examples.filePath(name), m_folder.filePath(name));
    }
}

void ScratchBalance::write(const std::string& name, const std::string& text) const {
    writeScratch(m_folder, name, withQuotes(text));
}

CheckedBalance ScratchBalance::check(const std::string& members) const {
    const std::string files = members.find("`chart`") != std::string::npos ? ""
                              : m_hasGame ? "`chart`: `chart.fsm.json`, `game`: `game.fsm.json`,"
                                          : "`chart`: `chart.fsm.json`,";
    const Result<BalanceFile> file =
        readBalance(withQuotes("{`statewickBalance`: 1, " + files + '\n' + members + '}'),
                    m_folder.filePath("test.balance.json").toStdString());
    if (!file) {
        CheckedBalance refused;
        Problem& problem = refused.problems.emplace_back();
        problem.where = "unreadable";
        problem.message = file.error().message;
        problem.position = file.error().position;
        return refused;
    }
    return checkBalance(*file);
}

std::string ScratchBalance::problems(const std::string& members) const {
    std::string text;
    for (const Problem& problem : check(members).problems) {
        text += QString("%1:%2 %3: %4\n")
                    .arg(problem.position.line)
                    .arg(problem.position.column)
                    .arg(QString::fromStdString(problem.where), QString::fromStdString(problem.message))
                    .toStdString();
    }
    return text;
}

std::shared_ptr<const BalancePlan> ScratchBalance::plan(const std::string& members) const {
    std::shared_ptr<const BalancePlan> checked = check(members).plan;
    if (!checked) {
        qFatal("The balance has errors: %s", problems(members).c_str());
    }
    return checked;
}

CaseResult ScratchBalance::play(const std::string& members) const {
    return playAll(plan(members)).front();
}

std::vector<double> ScratchBalance::means(const std::string& members) const {
    std::vector<double> all;
    std::ranges::transform(play(members).summaries, std::back_inserter(all), &Summary::mean);
    return all;
}

std::vector<CaseResult> resultsOfAll(const BalanceRuns& runs) {
    std::vector<CaseResult> results;
    while (results.size() < runs.plan().cases.size()) {
        results.push_back(runs.resultOf(results.size()));
    }
    return results;
}

std::vector<CaseResult> playAll(const std::shared_ptr<const BalancePlan>& plan, int threads) {
    BalanceRuns runs(plan);
    runs.play(threads, WorkProgress());
    return resultsOfAll(runs);
}

} // namespace statewick::test
