#include "editor/verifier/findings_view.h"

#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/verifier/finding_display.h"
#include "editor/verifier/play_display.h"
#include "editor/verifier/sentence_list.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/long_work.h"

#include <QBoxLayout>
#include <QEvent>
#include <QProgressBar>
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
    const bool hasVerdict = verifier.latest() && verifier.activity() != LiveVerifier::Activity::Verifying;
    return hasVerdict ? proofMark(verifier.latest()->result.verdict) : QIcon();
}

FindingsView::FindingsView(LiveVerifier& verifier, const LiveCheck& check)
    : m_verifier(verifier), m_check(check), m_mark(new QLabel), m_headline(new ElidedLabel),
      m_progress(thinProgressBar(tr("Verifying"))),
      m_verify(chipButton("verify", tr("Verify"), tr("Play every game that the chart allows"))),
      m_cancel(chipButton("close", tr("Cancel"), tr("Stop the search"))),
      m_list(new SentenceList(tr("Findings"))) {
    QToolButton* addRule =
        chipButton("add", tr("Add a rule"), tr("Make a promise for the verifier to prove"));
    m_headline->setProperty("role", "heading");
    m_mark->setFixedWidth(16);
    m_progress->setRange(0, 0);
    m_progress->setFixedWidth(140);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 5, 8, 5);
    top->setSpacing(6);
    top->addWidget(m_mark);
    top->addWidget(m_headline, 1);
    for (QWidget* control : QWidgetList{m_progress, m_cancel, m_verify, addRule}) {
        top->addWidget(control);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_list, 1);

    m_progressPoll.setInterval(2 * progressPollTime);
    connect(&m_progressPoll, &QTimer::timeout, this, &FindingsView::showHeadline);
    connect(&verifier, &LiveVerifier::changed, this, &FindingsView::refresh);
    connect(m_verify, &QToolButton::clicked, this, &FindingsView::verifyingWanted);
    connect(m_cancel, &QToolButton::clicked, &verifier, &LiveVerifier::cancel);
    connect(addRule, &QToolButton::clicked, this, &FindingsView::ruleWanted);
    connect(m_list, &QTreeWidget::itemClicked, this, &FindingsView::choose);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        choose(row);
        passOn(row, &FindingsView::replayWanted);
    });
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
    const LiveVerifier::Report wanted = isVerifying ? nullptr : m_verifier.latest();
    if (m_listed != wanted || m_isListedForDark != theme().isDark) {
        m_listed = wanted;
        m_isListedForDark = theme().isDark;
        list();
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
    const auto warnings = std::ranges::find_if_not(shown, &Finding::isViolation);
    std::for_each(shown.begin(), warnings, [this](const Finding& finding) { listFinding(finding); });
    for (const std::string& reason : result.reasons) {
        m_list->addRow(proofMark(Proof::Unproven), tr("Not searched"), capitalised(toQString(reason)) + '.');
    }
    listRules();
    std::for_each(warnings, shown.end(), [this](const Finding& finding) { listFinding(finding); });
    QStringList assumptions;
    for (const std::string& assumption : result.assumptions) {
        assumptions.append(capitalised(toQString(assumption)) + '.');
    }
    m_list->addRow(icon("rule", theme().mutedText), tr("Assuming"), assumptions.join('\n'))
        ->setForeground(1, theme().mutedText);
    m_list->finishRows(std::ssize(result.findings) - std::ssize(shown));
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
    // Queued, since either may lead to new rows, and so delete its own button.
    connect(
        replay, &QToolButton::clicked, this, [this, row] { passOn(row, &FindingsView::replayWanted); },
        Qt::QueuedConnection);
    connect(
        keep, &QToolButton::clicked, this, [this, row] { passOn(row, &FindingsView::testWanted); },
        Qt::QueuedConnection);
    m_list->setButtons(row, {replay, keep});
}

void FindingsView::listRules() {
    const Compilation& compilation = *m_listed->compilation;
    const std::vector<Proof>& proofs = m_listed->result.rules;
    for (int rule = 0; rule < std::min<std::ptrdiff_t>(std::ssize(proofs), SentenceList::mostRows); ++rule) {
        if (proofs[rule] != Proof::Violated) {
            const Origin& origin = compilation.rules[rule];
            const Rule& written = (*compilation.files[origin.file].chart.rules)[origin.element.index];
            const QString form = proofs[rule] == Proof::Proven ? tr("Proven: %1.") : tr("Not proven: %1.");
            const QTreeWidgetItem* row = m_list->addRow(proofMark(proofs[rule]), ruleTitle(rule, compilation),
                                                        form.arg(ruleSentence(written)));
            m_elements[row] = elementShownFor(origin, compilation);
        }
    }
}

// The rows of an earlier version stay until the new ones are ready, but what they name may be gone.

void FindingsView::choose(const QTreeWidgetItem* row) {
    if (const auto found = m_elements.find(row); found != m_elements.end() && m_verifier.isCurrent()) {
        const Element element = found->second;
        emit elementChosen(element);
    }
}

void FindingsView::passOn(const QTreeWidgetItem* row, void (FindingsView::*signal)(const Finding&)) {
    if (const auto found = m_findings.find(row); found != m_findings.end() && m_verifier.isCurrent()) {
        const Finding finding = *found->second;
        emit(this->*signal)(finding);
    }
}

} // namespace statewick
