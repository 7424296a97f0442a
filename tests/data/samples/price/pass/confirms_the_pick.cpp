#include <iostream>
#include <random>
#include <string>
#include <ctime>
using namespace std;
int main(){
random_device rd; default_random_engine e(rd());
uniform_int_distribution<int> d(1,3), p(0,4);
string prizes[5]={"a new car","a trip to Hawaii","a boat","a house","a pony"};

int win=d(e),pick,open; string prize=prizes[p(e)];
cout<<"Welcome to The Price is Wrong!\nPick a door (1, 2, or 3): ";
cin>>pick; int first=pick;
do{open=d(e);}while(open==pick||open==win);
int other=6-pick-open;
char ok;cout<<"You picked door "<<pick<<". Is that correct? (y/n) ";cin>>ok;if(ok!='y'){cout<<"Pick again: ";cin>>pick;do{open=d(e);}while(open==pick||open==win);other=6-pick-open;}cout<<"The host opens door "<<open<<" and shows you a goat.\n";
cout<<"Do you want to switch? (y/n): ";
char a; cin>>a; bool sw=(a=='y'||a=='Y');
if(sw) pick=other;
if(pick==win)cout<<"Congratulations! You won "<<prize<<"!\n";else cout<<"Sorry, you got a goat.\n";

return 0;
}
