#include "editor/verifier/findings_view.h"

#include "editor/display/fix_buttons.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/verifier/finding_display.h"
#include "editor/verifier/finding_fixes.h"
#include "editor/verifier/play_display.h"
#include "editor/verifier/sentence_list.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/long_work.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QProgressBar>
#include <QScrollBar>
#include <QToolButton>

namespace statewick {
namespace {

QIcon proofMark(Proof proof) {
    if (proof == Proof::Proven) {
        return icon("ok", theme().success);
    }
    return severityIcon(proof == Proof::Violated ? Severity::Error : Severity::Warning);
}

} // namespace

QIcon verdictMark(const LiveVerifier& verifier) {
    const LiveVerifier::Report& report = verifier.latest();
    const bool hasVerdict = report && (!report->isPartial || report->result.verdict != Proof::Unproven);
    return hasVerdict ? proofMark(report->result.verdict) : QIcon();
}

FindingsView::FindingsView(ChartDocument& document, LiveVerifier& verifier, const LiveCheck& check)
    : m_document(document), m_verifier(verifier), m_check(check), m_mark(new QLabel),
      m_headline(new ElidedLabel), m_progress(thinProgressBar(tr("Verifying"))),
      m_verify(chipButton("verify", tr("Verify"), tr("Play every game that the chart allows"))),
      m_cancel(chipButton("close", tr("Cancel"), tr("Stop the search"))),
      m_list(new SentenceList(tr("Findings"))) {
    QToolButton* addRule =
        chipButton("add", tr("Add a rule"), tr("Make a promise for the verifier to prove"));
    auto* gaps = new QCheckBox(tr("Ignored events"));
    gaps->setAccessibleName(gaps->text());
    gaps->setToolTip(tr("Also list where every guard for an event can be false. That is often meant."));
    gaps->setChecked(verifier.wantsGuardGaps());
    gaps->setProperty("role", "muted");
    m_headline->setProperty("role", "heading");
    m_mark->setFixedWidth(16);
    m_progress->setRange(0, 0);
    m_progress->setFixedWidth(80);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 5, 8, 5);
    top->setSpacing(6);
    top->addWidget(m_mark);
    top->addWidget(m_headline, 1);
    for (QWidget* control : QWidgetList{m_progress, m_cancel, m_verify, addRule, gaps}) {
        top->addWidget(control);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_list, 1);
    // The tab's shortcut is to lead to the list.
    setTabOrder(m_list, gaps);

    m_progressPoll.setInterval(2 * progressPollTime);
    connect(&m_progressPoll, &QTimer::timeout, this, &FindingsView::showHeadline);
    connect(&verifier, &LiveVerifier::changed, this, &FindingsView::refresh);
    connect(m_verify, &QToolButton::clicked, this, &FindingsView::verifyingWanted);
    connect(m_cancel, &QToolButton::clicked, &verifier, &LiveVerifier::cancel);
    connect(addRule, &QToolButton::clicked, this, &FindingsView::ruleWanted);
    connect(gaps, &QCheckBox::toggled, &verifier, &LiveVerifier::setWantsGuardGaps);
    connect(m_list, &QTreeWidget::itemClicked, this, &FindingsView::choose);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        choose(row);
        if (const auto found = m_findings.find(row); found != m_findings.end()) {
            passOn(m_listed, *found->second, &FindingsView::replayWanted);
        }
    });
    m_list->installEventFilter(this);
}

void FindingsView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        refresh();
    }
}

void FindingsView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

bool FindingsView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && isFixKey(*static_cast<QKeyEvent*>(event))) {
        if (auto* fixes = m_list->findInButtons<FixButtons>(m_list->currentItem())) {
            fixes->choose();
        }
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

QString FindingsView::headline() const {
    if (m_verifier.activity() == LiveVerifier::Activity::Verifying) {
        return tr("Verifying… %1").arg(stateCountText(m_verifier.statesFound()));
    }
    if (m_verifier.activity() == LiveVerifier::Activity::FollowingAnEdit) {
        return tr("Verifying…");
    }
    if (m_verifier.latest()) {
        return verdictSentence(*m_verifier.latest());
    }
    if (m_check.latest().has(Severity::Error)) {
        return tr("A chart is verified once its errors are mended.");
    }
    return m_check.latest().canRun() ? tr("This chart is too large to verify after each edit. Press Verify.")
                                     : tr("A chart is verified once it has states.");
}

void FindingsView::showHeadline() {
    m_headline->setWholeText(headline());
}

/// Rows with buttons cost time, so a view that is hidden waits until it is shown.
void FindingsView::refresh() {
    if (!isVisible()) {
        return m_progressPoll.stop();
    }
    const bool isVerifying = m_verifier.activity() == LiveVerifier::Activity::Verifying;
    if (isVerifying) {
        m_progressPoll.start();
    } else {
        m_progressPoll.stop();
    }
    const bool hadFocus = m_verify->hasFocus() || m_cancel->hasFocus();
    m_progress->setVisible(isVerifying);
    m_cancel->setVisible(isVerifying);
    m_verify->setVisible(!isVerifying);
    if (hadFocus) {
        (isVerifying ? m_cancel : m_verify)->setFocus();
    }
    const QIcon mark = m_verifier.isCurrent() ? verdictMark(m_verifier) : icon("verify", theme().mutedText);
    m_mark->setPixmap(mark.pixmap({16, 16}, devicePixelRatio()));
    showHeadline();
    if (m_listed != m_verifier.latest() || m_isListedForDark != theme().isDark) {
        // A new finding must not move what the user is reading.
        const int scrolled =
            m_verifier.latest() && m_listed && m_listed->compilation == m_verifier.latest()->compilation
                ? m_list->verticalScrollBar()->value()
                : 0;
        m_listed = m_verifier.latest();
        m_isListedForDark = theme().isDark;
        list();
        m_list->verticalScrollBar()->setValue(scrolled);
    }
}

void FindingsView::list() {
    m_findings.clear();
    m_elements.clear();
    m_list->clear();
    if (!m_listed) {
        return;
    }
    const Verification& result = m_listed->result;
    const std::span<const Finding> shown =
        std::span(result.findings)
            .first(std::min<std::size_t>(result.findings.size(), SentenceList::mostRows));
    const auto lesser = std::ranges::find_if(
        shown, [](const Finding& finding) { return finding.code > FindingCode::Dropped; });
    std::for_each(shown.begin(), lesser, [this](const Finding& finding) { listFinding(finding); });
    listVerdicts();
    std::for_each(lesser, shown.end(), [this](const Finding& finding) { listFinding(finding); });
    listAssumptions();
    m_list->finishRows(std::ssize(result.findings) - std::ssize(shown));
}

void FindingsView::listAssumptions() {
    QStringList assumptions;
    for (const std::string& assumption : m_listed->result.assumptions) {
        assumptions.append(capitalised(toQString(assumption)) + '.');
    }
    if (!assumptions.isEmpty()) {
        m_list->addRow(icon("rule", theme().mutedText), tr("Assuming"), assumptions.join('\n'))
            ->setForeground(1, theme().mutedText);
    }
}

void FindingsView::listFinding(const Finding& finding) {
    const QString way = findingWay(finding, m_listed->compilation->definition);
    QTreeWidgetItem* row =
        m_list->addRow(severityIcon(findingSeverity(finding)), findingTitle(finding, *m_listed->compilation),
                       findingSentence(finding) + (way.isEmpty() ? way : '\n' + way));
    if (const std::vector<Element> elements = elementsOfFinding(finding, *m_listed->compilation);
        !elements.empty()) {
        m_elements[row] = elements.front();
    }
    if (way.isEmpty()) {
        return;
    }
    m_findings[row] = &finding;
    QToolButton* replay = chipButton("simulate", tr("Replay"), tr("Play the way there in the debugger"));
    QToolButton* keep =
        chipButton("record", tr("Keep as a test"), tr("Save the way there as a scenario beside the chart"));
    for (const auto& [button, signal] :
         {std::pair(replay, &FindingsView::replayWanted), std::pair(keep, &FindingsView::testWanted)}) {
        // Queued, since either may lead to new rows, and so delete its own button.
        connect(
            button, &QToolButton::clicked, this,
            [this, report = m_listed, &finding, wanted = signal] { passOn(report, finding, wanted); },
            Qt::QueuedConnection);
    }
    FixButtons* fixes = nullptr;
    if (!finding.fixes.empty()) {
        constexpr int widestFix = 280;
        fixes = new FixButtons(m_document, widestFix, tr("Findings"));
        fixes->setFixes(quickFixesOfFinding(finding, *m_listed->compilation));
    }
    m_list->setButtons(row, {replay, keep}, fixes);
}

void FindingsView::listVerdicts() {
    const Compilation& compilation = *m_listed->compilation;
    const Verification& result = m_listed->result;
    m_list->addRow(proofMark(result.neverStuck), tr("Never stuck"), stuckVerdictSentence(result.neverStuck));
    for (int rule = 0; rule < std::min<std::ptrdiff_t>(std::ssize(result.rules), SentenceList::mostRows);
         ++rule) {
        const Origin& origin = compilation.rules[rule];
        const Rule& written = (*compilation.files[origin.file].chart.rules)[origin.element.index];
        const QTreeWidgetItem* row =
            m_list->addRow(proofMark(result.rules[rule]), ruleTitle(rule, compilation),
                           ruleVerdictSentence(written, result.rules[rule]));
        m_elements[row] = elementShownFor(origin, compilation);
    }
    if (!m_listed->isPartial) {
        for (const std::string& reason : result.reasons) {
            m_list->addRow(proofMark(Proof::Unproven), tr("Open"), capitalised(toQString(reason)) + '.');
        }
    }
}

// The rows of an earlier version stay until the new ones are ready, but what they name may be gone.

void FindingsView::choose(const QTreeWidgetItem* row) {
    if (const auto found = m_elements.find(row); found != m_elements.end() && m_verifier.isUpToDate()) {
        const Element element = found->second;
        emit elementChosen(element);
    }
}

void FindingsView::passOn(const LiveVerifier::Report& report, const Finding& finding,
                          void (FindingsView::*signal)(const Finding&)) {
    // The copy keeps the finding alive, should new rows come meanwhile.
    const LiveVerifier::Report kept = LiveVerifier::Report(report);
    if (m_verifier.isUpToDate() &&
        areOfTheSameMachine(*kept->compilation, *m_verifier.latest()->compilation)) {
        emit(this->*signal)(finding);
    }
}

} // namespace statewick
