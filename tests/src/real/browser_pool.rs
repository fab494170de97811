//! Lends browsers to tests. Starting one takes more CPU than most tests do, so a test that has
//! passed hands its Chromium to one that is waiting.

use std::{
    ops::Deref,
    path::Path,
    sync::{Condvar, Mutex},
};

use super::webdriver::{Engine, WebDriver};

/// With more at once, a small machine starves them until their connections time out.
const MAX_BROWSERS: usize = 4;

struct Pool {
    lent: usize,
    waiting: usize,
    /// Never more than are waited for, since nothing would close them at the end.
    idle: Vec<WebDriver>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { lent: 0, waiting: 0, idle: Vec::new() });
static RETURNED: Condvar = Condvar::new();

/// It has a browser from when it is taken until it is dropped.
pub struct Loan(Option<WebDriver>);

impl Loan {
    pub fn take(engine: Engine, profile: Option<&Path>) -> Self {
        let mut pool = POOL.lock().unwrap();
        pool.waiting += 1;
        pool = RETURNED.wait_while(pool, |pool| pool.lent == MAX_BROWSERS).unwrap();
        (pool.waiting, pool.lent) = (pool.waiting - 1, pool.lent + 1);
        let mut loan = Self(pool.idle.pop());
        drop(pool);
        loan.0.take_if(|driver| driver.engine != engine || profile.is_some());
        loan.0.get_or_insert_with(|| WebDriver::start(engine, profile));
        loan
    }
}

impl Deref for Loan {
    type Target = WebDriver;

    fn deref(&self) -> &WebDriver {
        self.0.as_ref().unwrap()
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let clean = self.0.take().filter(|driver| {
            driver.engine.is_chromium()
                && !driver.has_own_profile
                && !std::thread::panicking()
                && driver.close_tabs().is_ok()
        });
        let mut pool = POOL.lock().unwrap();
        pool.lent -= 1;
        if pool.idle.len() < pool.waiting {
            pool.idle.extend(clean);
        }
        RETURNED.notify_one();
    }
}
