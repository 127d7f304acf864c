#include "runtime/env/thread_pool.h"

#include <chrono>
#include <cstdint>
#include <utility>

namespace agon {
namespace {

// Waking a thread can take as long as a whole step, so a helper stays awake for this long.
constexpr auto awake_time = std::chrono::microseconds(200);

}  // namespace

ThreadPool::ThreadPool(int threads, int tasks) : tasks_(tasks), shares_(threads) {
  for (std::int64_t thread = 0; thread < threads; ++thread) {
    Share& share = shares_[thread];
    share.first = static_cast<int>(tasks * thread / threads);
    share.next = share.end = static_cast<int>(tasks * (thread + 1) / threads);
  }
  try {
    for (int thread = 1; thread < threads; ++thread)
      helpers_.emplace_back([this, thread] { help(thread); });
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(const Work& work) {
  work_ = &work;
  unfinished_ = tasks_;
  for (Share& share : shares_) share.next = share.first;
  ++round_;
  round_.notify_all();
  take_tasks(0);
  while (unfinished_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::help(int thread) {
  for (int seen = round_; !stopping_; seen = round_) {
    take_tasks(thread);
    const auto bedtime = std::chrono::steady_clock::now() + awake_time;
    while (round_ == seen && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    round_.wait(seen);
  }
}

void ThreadPool::take_tasks(int thread) {
  int done = 0;
  for (std::size_t turn = 0; turn < shares_.size(); ++turn) {
    Share& share = shares_[(thread + turn) % shares_.size()];
    for (int task = 0; (task = share.next++) < share.end; ++done) {
      try {
        (*work_)(task, thread);
      } catch (...) {
        const std::scoped_lock lock(failure_lock_);
        failure_ = std::current_exception();
      }
    }
  }
  unfinished_ -= done;
}

}  // namespace agon
