//! A bot's process: talking to it within a time limit, and leaving nothing of it behind.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use parlour_core::text;

/// No move is this long, and no bot has a reason to be this far ahead of its questions.
const FLOOD: usize = 4096;
/// How long a bot gets to finish by itself once its input ends.
const GRACE: Duration = Duration::from_millis(500);

pub type Remarks = Arc<dyn Fn(String) + Send + Sync>;

/// Each running bot leads a process group, so that its children can be ended with it.
static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every bot as the program exits. The lock is kept, so that no other can start meanwhile.
pub fn end_all() {
    let running = running();
    running.iter().copied().for_each(kill_group);
    std::mem::forget(running);
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // The group may have ended already.
    let _ = Pid::from_raw(leader as i32).map(|leader| kill_process_group(leader, Signal::KILL));
}

/// Elsewhere a bot shares the console, which ends it with parlour.
#[cfg(not(unix))]
fn kill_group(_leader: u32) {}

pub struct Process {
    child: Child,
    /// Dropping it closes the bot's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Answer>,
    /// Disconnects once the bot's standard error has ended and all of it is passed on.
    remarks_ended: Receiver<()>,
}

enum Answer {
    Line(String),
    Flood(String),
}

impl Process {
    pub fn start(words: &[String], remarks: Remarks) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        let mut child = command.spawn()?;
        running.insert(child.id());
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let ((questions, asked), (answer, answers), (ended, remarks_ended)) = (channel(), channel(), channel());
        thread::spawn(move || converse(&asked, input, BufReader::with_capacity(4 * FLOOD, output), &answer));
        thread::spawn(move || {
            let mut errors = BufReader::new(errors);
            while let Some(bytes) = read_piece(&mut errors) {
                remarks(text::printable(
                    &String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).replace('\t', "    "),
                ));
            }
            drop(ended);
        });
        Ok(Self { child, questions: Some(questions), answers, remarks_ended })
    }

    /// The bot's line, or why there is none.
    pub fn ask(&mut self, question: String, timeout: Duration) -> Result<String, String> {
        // If the talking thread has gone, the missing answer says so.
        let _ = self.questions.as_ref().map(|questions| questions.send(question));
        match self.answers.recv_timeout(timeout) {
            Ok(Answer::Line(line)) => Ok(line),
            Ok(Answer::Flood(line)) => {
                Err(format!("it floods its output, where one move a line is expected: {}", text::quote(&line)))
            }
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "it gave no line within {} s. Is it flushing its output after each move, as print(move, flush=True) does",
                timeout.as_secs_f64()
            ) + "? If it needs longer, raise --bot-timeout"),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_briefly() {
                Some(status) => format!("it ended without a line ({status})"),
                None => "it closed its output without a line".into(),
            }),
        }
    }

    pub fn kill(&self) {
        kill_group(self.child.id());
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        self.wait_briefly();
        self.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
        running().remove(&self.child.id());
        let _ = self.remarks_ended.recv_timeout(GRACE);
    }
}

/// Writing and reading both happen here, where blocking stops nothing but this thread.
fn converse(
    questions: &Receiver<String>,
    mut input: impl Write,
    mut output: BufReader<impl Read>,
    answers: &Sender<Answer>,
) {
    for question in questions {
        // A bot that has closed its input may still have answered.
        let _ = input.write_all(question.as_bytes());
        let Some(bytes) = read_piece(&mut output) else { return };
        let line = text::decode(&bytes).trim().to_owned();
        let floods = bytes.len().max(output.buffer().len()) >= FLOOD;
        if answers.send(if floods { Answer::Flood(line) } else { Answer::Line(line) }).is_err() {
            return;
        }
    }
}

/// A line, or as much of one as is worth keeping; None at the end.
fn read_piece(source: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    (source.take(FLOOD as u64).read_until(b'\n', &mut bytes).ok()? > 0).then_some(bytes)
}
