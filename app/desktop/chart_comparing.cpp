#include "app/desktop/chart_comparing.h"

#include "app/desktop/main_window.h"
#include "app/desktop/open_chart.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "editor/compare/diff_window.h"
#include "editor/compare/git_history.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quick_pick.h"

#include <QFileDialog>
#include <QPointer>

#include <set>

namespace statewick {
namespace {

using EarlierVersion = Result<DiffWindow::Versions>;

void showComparison(MainWindow& window, OpenChart& chart, const QString& other,
                    const std::function<EarlierVersion()>& read) {
    std::optional<EarlierVersion> versions =
        resultOfWork(window, MainWindow::tr("Comparing…"), [read](WorkProgress&) { return read(); });
    if (!versions) {
        return;
    }
    if (*versions) {
        (*versions)->now = {chart.document().chart(), chart.document().path()};
    }
    const Result<DiffWindow*> shown =
        *versions
            ? DiffWindow::open(window,
                               MainWindow::tr("%1, Compared with %2").arg(chart.document().title(), other),
                               std::move(**versions))
            : versions->error();
    if (!shown) {
        window.files().showError(MainWindow::tr("Cannot compare"), shown.error());
    } else if (*shown) {
        QObject::connect(*shown, &DiffWindow::scenarioWanted, &chart,
                         [&window, &chart](const std::string& scenario, const QString& remark) {
                             window.showTab(chart);
                             if (const Result<LiveCheck::Outcome, QString> compiled = chart.compileForUse()) {
                                 chart.debugger().replay(scenario, remark);
                             } else {
                                 window.files().showMessage(MainWindow::tr("Cannot play"), compiled.error());
                             }
                         });
    }
}

/// The chart with the modules and included charts of its own time.
EarlierVersion versionInGit(const std::string& path, const QString& revision) {
    const std::optional<std::string> text = textInGit(path, revision);
    const Result<ComparedFile> file =
        text
            ? comparedFileOf(*text, path)
            : Error{MainWindow::tr("that revision does not have this file; choose another").toStdString()}.in(
                  path);
    if (!file) {
        return file.error();
    }
    DiffWindow::Versions versions{*file, {}, {}};
    std::set<std::string> seen{canonicalPath(path)};
    for (std::size_t next = 0; file->chart && next <= versions.partsBefore.size(); ++next) {
        const ChartFile user = next == 0 ? *file->chart : versions.partsBefore[next - 1];
        const PathMover fetch = [&](const std::string& relative) {
            const std::string part = pathBeside(user.path, relative);
            const std::optional<std::string> then =
                seen.insert(canonicalPath(part)).second ? textInGit(part, revision) : std::nullopt;
            if (const Result<ChartFile> read = then ? readChart(*then, part) : Error()) {
                versions.partsBefore.push_back(*read);
            }
            return relative;
        };
        std::ranges::for_each(user.chart.uses, fetch);
        withIncludesMoved(user.chart.root, fetch);
    }
    return versions;
}

} // namespace

void compareWithFile(MainWindow& window, OpenChart& chart) {
    const QString path = QFileDialog::getOpenFileName(
        &window, MainWindow::tr("Compare with a File"), QFileInfo(toQString(chart.document().path())).path(),
        MainWindow::tr("Charts and exports (*.json *.orig);;All files (*)"));
    if (!path.isEmpty()) {
        showComparison(window, chart, QFileInfo(path).fileName(),
                       [other = path.toStdString()]() -> EarlierVersion {
                           Result<std::string> text = readMachineText(other);
                           const Result<ComparedFile> file =
                               text ? comparedFileOf(std::move(*text), other) : text.error();
                           return file ? EarlierVersion({*file, {}, {}}) : file.error();
                       });
    }
}

void compareWithRevision(MainWindow& window, OpenChart& chart) {
    const std::string path = chart.document().path();
    const auto revisions = resultOfWork(window, MainWindow::tr("Asking git…"),
                                        [path](WorkProgress&) { return gitRevisionsOf(path); });
    if (!revisions) {
        return;
    }
    if (revisions->empty()) {
        return window.files().showMessage(
            MainWindow::tr("Cannot compare"),
            MainWindow::tr("This chart is in no git repository that has a commit, or git is not installed."));
    }
    QuickPick pick{MainWindow::tr("Compare with a commit, a branch or a tag"), {}, {560, 300}};
    for (const GitRevision& revision : *revisions) {
        pick.entries.push_back(
            {revision.title, revision.detail, [&window, shown = QPointer(&chart), path, revision] {
                 if (shown) {
                     showComparison(window, *shown, revision.title,
                                    [path, revision] { return versionInGit(path, revision.name); });
                 }
             }});
    }
    const QWidget& centre = *window.centralWidget();
    const QPoint corner = centre.mapToGlobal(QPoint((centre.width() - pick.size.width()) / 2, 44));
    showQuickPick(window, corner, std::move(pick));
}

} // namespace statewick
