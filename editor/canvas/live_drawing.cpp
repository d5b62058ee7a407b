#include "editor/canvas/live_drawing.h"

#include <QGuiApplication>
#include <QtConcurrentRun>

namespace statewick {
namespace {

/// Up to here, routing what an edit has changed is too quick to be felt.
constexpr std::size_t mostTransitionsRoutedAtOnce = 80;

} // namespace

LiveDrawing::LiveDrawing(const Document& document, ChartScene& scene) : m_document(document), m_scene(scene) {
    for (QTimer* timer : {&m_pause, &m_retry}) {
        timer->setSingleShot(true);
        timer->setInterval(std::chrono::milliseconds(100));
    }
    // After a pause, so that the draft is painted first and a run of edits starts one search.
    connect(&m_pause, &QTimer::timeout, this, &LiveDrawing::launch);
    connect(&m_retry, &QTimer::timeout, this, &LiveDrawing::collect);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &LiveDrawing::collect);
}

LiveDrawing::~LiveDrawing() {
    if (m_progress) {
        m_progress->cancel();
    }
}

void LiveDrawing::redraw() {
    const ChartIndex& index = m_document.index();
    if (!index.findState(m_page)) {
        setPage({});
        return;
    }
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
    }
    const StateIndex page = index.indexOf(m_page);
    if (index.chart().transitions->size() <= mostTransitionsRoutedAtOnce && !m_runningProgress) {
        WorkProgress unwatched;
        m_scene.setDrawing(m_document.sharedIndex(), drawChart(index, page, *m_memo, unwatched));
    } else {
        m_progress = std::make_shared<WorkProgress>();
        m_scene.setDrawing(m_document.sharedIndex(), draftChart(index, page, m_scene.drawing()));
        m_pause.start();
    }
    emit redrawn();
    emit routingChanged();
}

void LiveDrawing::setPage(const Id& page) {
    if (page != m_page) {
        m_page = page;
        redraw();
        emit pageChanged();
    }
}

void LiveDrawing::stopRouting() {
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
        emit routingChanged();
    }
}

void LiveDrawing::launch() {
    if (m_runningProgress || !m_progress) {
        return;
    }
    m_runningProgress = m_progress;
    m_watcher.setFuture(QtConcurrent::run(
        [index = m_document.sharedIndex(), page = m_page, memo = m_memo, progress = m_progress] {
            return std::make_shared<Drawing>(drawChart(*index, index->indexOf(page), *memo, *progress));
        }));
}

void LiveDrawing::collect() {
    const bool isWanted = m_runningProgress == m_progress;
    // A gesture relies on the drawing that it began with.
    if (isWanted && QGuiApplication::mouseButtons() != Qt::NoButton) {
        m_retry.start();
        return;
    }
    m_runningProgress.reset();
    if (!isWanted) {
        launch();
        return;
    }
    m_progress.reset();
    m_scene.setDrawing(m_document.sharedIndex(), std::move(*m_watcher.result()));
    emit redrawn();
    emit routingChanged();
}

} // namespace statewick
