//student 31, monty hall
#include<iostream>
#include<sstream>
#include<string>
#include<stdlib.h>
#include<ctype.h>
using namespace std;
const int doors=3;

int yesno(){
  int r=-1;
  string s;
  while(r==-1){
    if(!getline(cin,s)) exit(0);
    stringstream ss(s);
    char first='x';
    ss>>first;
    switch(toupper(first)){
      case 'Y': r=1; break;
      case 'N': r=0; break;
      default: cout<<"Error: Please enter Y or N:";
    }
  }
  return r;
}

void game(){
  int car=rand()%doors;
  int mine;
  string s;
  do{
    cout<<"Choose a door from 1 to "<<doors<<" : ";
    if(!getline(cin,s)) exit(0);
    mine=atoi(s.c_str())-1;
  }while(mine<0||mine>doors-1);
  cout<<"\nYou chose Door # "<<mine+1<<"\n";
  int shown;
  if(mine!=0&&car!=0) shown=0;
  else if(mine!=1&&car!=1) shown=1;
  else shown=2;
  int left=0;
  while(left==mine||left==shown) left++;
  cout<<"Monty opens Door # "<<shown+1<<" revealing a goat.\n\n";
  cout<<"Would you like to switch to Door # "<<left+1<<" ?  ";
  if(yesno()==1) mine=left;
  if(mine==car) cout<<"\nMonty opens Door # "<<mine+1<<" revealing a CAR!!  You Win!!\n\n";
  else cout<<"\nMonty opens Door # "<<mine+1<<" revealing a goat!  You Lose!\n\n";
}

int main(){
  do{
    game();
    cout<<"Would you like to play again?\n";
  }while(yesno()==1);
}
